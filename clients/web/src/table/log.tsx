import { type Event, HallEventType } from "@pb/game";
import { useMemo } from "preact/hooks";
import type { Game } from "../games/game";
import { t } from "../language";
import { classes } from "../ui/controls";

interface LogLine {
  text: string;
  heading?: boolean;
}

export function isEnd({ detail }: Event): boolean {
  return detail.case === "hall" && detail.value.type === HallEventType.FINISHED;
}

/** The first line of the last sentence, to stand below the table. */
export function latestSentence(events: Event[]): string | undefined {
  return events.findLast(({ sentence }) => sentence)?.sentence?.split("\n")[0];
}

function linesOf(event: Event, game: Game): LogLine[] {
  const isHeading = isEnd(event) || game.isHeading?.(event.detail);
  const lines = event.sentence ? event.sentence.split("\n") : [];
  return lines.map((text, at) => ({ text, heading: isHeading && at === 0 }));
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

export function Log({ game, events }: { game: Game; events: Event[] }) {
  const lines = useMemo(
    () =>
      condensed(events.flatMap((event) => linesOf(event, game))).map(({ text, heading }) => (
        <p class={classes("", { heading, indented: text.startsWith(" ") })}>{text}</p>
      )),
    [events],
  );
  return (
    <div class="log panel" role="log" tabIndex={0} aria-label={t().table.log}>
      <div>{lines}</div>
    </div>
  );
}
