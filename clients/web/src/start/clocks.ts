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
  return minutes > 1 && Number.isInteger(minutes)
    ? t(`${minutes} min`, `${minutes}分`)
    : t(`${seconds} s`, `${seconds}秒`);
}

export function clockName(clock: Seconds | undefined): string {
  return clock ? clock.map(timeName).join(t(" + ", "＋")) : t("None", "なし");
}
