import { EndReason, type Event, type GameResult, HallEventType, type View } from "@pb/game";
import type { Game } from "../games/game";
import { placeName, t } from "../language";
import { href } from "../router";
import { rematch } from "../start/launch";
import { Button, classes } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { isEnd, latestSentence } from "./log";
import type { Names } from "./names";
import { Prompt } from "./parts";

/** The seats that timed out while no clock ran: they kept a rated game waiting too long. */
function overdueSeats(events: Event[], view: View): number[] {
  let isSuspended = false;
  return events.flatMap(({ detail }) => {
    if (detail.case !== "hall") return [];
    const { type, seat = 0 } = detail.value;
    if (type === HallEventType.SUSPENDED) isSuspended = true;
    if (type === HallEventType.RESUMED) isSuspended = false;
    return type === HallEventType.TIMED_OUT && (isSuspended || !view.perDecision) ? [seat] : [];
  });
}

function leaving(reason: EndReason | undefined, isOverdue: boolean): string | undefined {
  if (isOverdue) return t("forfeited", "放置負け");
  if (reason === EndReason.RESIGNED) return t("resigned", "投了");
  if (reason === EndReason.TIMED_OUT) return t("out of time", "時間切れ");
}

interface ResultProps {
  game: Game;
  view: View;
  result: GameResult;
  names: Names;
  log: Event[];
}

export function Result({ game, view, result, names, log }: ResultProps) {
  const overdue = overdueSeats(log, view);
  const [busy, run] = useTask();
  const ranking = result.places.map((place, seat) => ({ place, seat })).sort((a, b) => a.place - b.place);
  return (
    <Prompt question={latestSentence(log.filter(isEnd)) ?? ""}>
      <ol class="ranking" aria-label={t("Final ranking", "最終順位")}>
        {ranking.map(({ place, seat }) => (
          <li class={classes("", { first: place === 1, you: seat === view.seat })}>
            <b>{placeName(place)}</b>
            <bdi>{names.who(seat)}</bdi>
            <small>{leaving(view.seats[seat]?.left, overdue.includes(seat)) ?? game.score?.(view, seat)}</small>
          </li>
        ))}
      </ol>
      <div class="row">
        {view.seat !== undefined && (
          <Button class="primary" disabled={busy} onClick={() => run((left) => rematch(game, view, left))}>
            {t("Rematch", "もう一度")}
          </Button>
        )}
        <a class="button" href={href("replay", view.gameId, view.seat ?? "")}>
          {t("Replay", "リプレイ")}
        </a>
        <a class="button" href={href()}>
          {t("Back to the hall", "ホールに戻る")}
        </a>
      </div>
    </Prompt>
  );
}
