import { durationMs, type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";
import { GameStatus, type View } from "@pb/game";
import { serverNow } from "../api/client";
import { t } from "../language";
import { classes } from "../ui/controls";
import { useTicks } from "../ui/hooks";

/** When the page lost the server. The server charges nobody for its outage, so the clocks shown stand still too. */
const stoppedAt = signal<number | undefined>(undefined);

export function stopClocks(): void {
  stoppedAt.value ??= serverNow();
}

export function startClocks(): void {
  stoppedAt.value = undefined;
}

export function msUntil(deadline: Timestamp): number {
  return timestampMs(deadline) - (stoppedAt.value ?? serverNow());
}

function minutes(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, rest] = [Math.floor(seconds / 3600), seconds % 3600];
  const two = (part: number) => String(Math.floor(part)).padStart(2, "0");
  return hours > 0 ? `${hours}:${two(rest / 60)}:${two(rest % 60)}` : `${Math.floor(rest / 60)}:${two(rest % 60)}`;
}

/** How long a rated game still waits for a seat whose clock does not run. */
export function Patience({ deadline, words }: { deadline: Timestamp; words: (time: string) => string }) {
  useTicks(true);
  const left = msUntil(deadline);
  return (
    <span class={classes("patience", { low: left < 60_000 })} role="timer">
      {words(minutes(left))}
    </span>
  );
}

export function Clock({ view, seat }: { view: View; seat: number }) {
  const { reserve, timeLeft, deadline: anyDeadline } = view.seats[seat] ?? {};
  // In a suspension the deadline is for resuming, and stands below the table.
  const deadline = view.status === GameStatus.SUSPENDED ? undefined : anyDeadline;
  useTicks(Boolean(deadline && view.perDecision));
  if (!view.perDecision) {
    const words = (time: string) => t().table.forfeitInTime(time);
    return deadline ? <Patience deadline={deadline} words={words} /> : null;
  }
  const reserveMs = reserve ? durationMs(reserve) : 0;
  const standing = timeLeft ? durationMs(timeLeft) : durationMs(view.perDecision) + reserveMs;
  const left = deadline ? msUntil(deadline) : standing;
  const running = deadline && stoppedAt.value === undefined;
  return (
    <span
      class={classes("clock", { running, low: deadline && left < 15_000 })}
      role="timer"
      title={t().table.aboutClock}
    >
      {minutes(left - reserveMs)} <small>+ {minutes(Math.min(left, reserveMs))}</small>
    </span>
  );
}
