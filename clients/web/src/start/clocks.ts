import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { t } from "../language";

export type Seconds = readonly [perDecision: number, reserve: number];

export const CLOCKS = [undefined, [60, 300], [20, 120]] as const;

export function clockOf(clock: Seconds | undefined) {
  const time = (seconds: number) => durationFromMs(Math.round(seconds * 1000));
  return clock && { perDecision: time(clock[0]), reserve: time(clock[1]) };
}

export function timeName(seconds: number): string {
  const minutes = seconds / 60;
  return minutes > 1 && Number.isInteger(minutes) ? t().start.minutes(minutes) : t().start.seconds(seconds);
}

export function clockName(clock: Seconds | undefined): string {
  return clock ? clock.map(timeName).join(t().start.plus) : t().start.none;
}
