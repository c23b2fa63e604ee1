import { EndReason, type Event, type GameResult, type HallEvent, HallEventType, type View } from "@pb/game";
import { useMemo } from "preact/hooks";
import type { Game, LogLine } from "../games/game";
import { language, listOf, t } from "../language";
import type { Names } from "./names";

export function verdict({ places, reason }: GameResult, names: Names): string {
  // Seats that all forfeit at once share the first place.
  const first = places.flatMap((place, seat) => (place === 1 && !names.seats[seat]?.left ? [names.who(seat)] : []));
  if (reason === EndReason.ABANDONED || first.length === 0) {
    return t("The game ended with no winner.", "勝者なしで終了しました。");
  }
  const winners = listOf(first);
  return t(`${winners} won!`, `${winners}の勝ち！`);
}

/** The seats that timed out while no clock ran: they kept a rated game waiting too long. */
export function overdueSeats(events: Event[], view: View): number[] {
  let isSuspended = false;
  return events.flatMap(({ detail }) => {
    if (detail.case !== "hall") return [];
    const { type, seat = 0 } = detail.value;
    if (type === HallEventType.SUSPENDED) isSuspended = true;
    if (type === HallEventType.RESUMED) isSuspended = false;
    return type === HallEventType.TIMED_OUT && (isSuspended || !view.perDecision) ? [seat] : [];
  });
}

function describeHall({ type, seat = 0, result }: HallEvent, names: Names, overdue: number[]): string | undefined {
  const who = names.who(seat);
  switch (type) {
    case HallEventType.JOINED:
      return t(`${who} joined.`, `${who}が参加しました。`);
    case HallEventType.STARTED:
      return t("The game began.", "ゲームが始まりました。");
    case HallEventType.RESIGNED:
      return t(`${who} resigned.`, `${who}が投了しました。`);
    case HallEventType.TIMED_OUT:
      return overdue.includes(seat)
        ? t(`${who} kept the game waiting too long, and forfeited.`, `${who}は長く待たせたため、負けになりました。`)
        : t(`${who} ran out of time.`, `${who}が時間切れになりました。`);
    case HallEventType.CANCELLED:
      return t("The game was cancelled.", "ゲームは取り消されました。");
    case HallEventType.ASKED_TO_SUSPEND:
      return t(`${who} asked for a break.`, `${who}が中断を申し出ました。`);
    case HallEventType.SUSPENDED:
      return t("The game was suspended.", "ゲームを中断しました。");
    case HallEventType.ASKED_TO_RESUME:
      return t(`${who} asked to play on.`, `${who}が再開を申し出ました。`);
    case HallEventType.RESUMED:
      return t("The game went on.", "ゲームを再開しました。");
    case HallEventType.FINISHED:
      return result && verdict(result, names);
  }
}

function sentences(game: Game, events: Event[], names: Names, overdue: number[]): LogLine[] {
  return events.flatMap(({ detail }) => {
    if (detail.case !== "hall") return game.describe(detail, names) ?? [];
    const text = describeHall(detail.value, names, overdue);
    return text ? { text, heading: detail.value.type === HallEventType.FINISHED } : [];
  });
}

/** The last thing said, for a line below the table. */
export function latestSentence(game: Game, events: Event[], view: View, names: Names): string | undefined {
  return sentences(game, events.slice(-8), names, overdueSeats(events, view)).at(-1)?.text;
}

/** Says a sentence once, with a count, where it would stand several times in a row. */
function condensed(lines: LogLine[]): LogLine[] {
  let repeats = 0;
  return lines.flatMap((line, at) => {
    repeats = lines[at - 1]?.text === line.text ? repeats + 1 : 1;
    if (lines[at + 1]?.text === line.text) return [];
    return repeats > 1 ? { text: `${line.text} ×${repeats}` } : line;
  });
}

export function Log({ game, events, view, names }: { game: Game; events: Event[]; view: View; names: Names }) {
  const lines = useMemo(
    () =>
      condensed(sentences(game, events, names, overdueSeats(events, view))).map(({ text, heading }) => (
        <p class={heading ? "heading" : undefined}>{text}</p>
      )),
    [events, language.value],
  );
  return (
    <div class="log panel" role="log" tabIndex={0} aria-label={t("Log", "ログ")}>
      <div>{lines}</div>
    </div>
  );
}
