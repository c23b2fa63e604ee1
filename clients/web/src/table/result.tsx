import { EndReason, type Event, type GameResult, HallEventType, type View } from "@pb/game";
import { Rematch } from "../challenges/rematch";
import type { Game } from "../games/game";
import { RatingChange } from "../ladder/change";
import { placeName, t } from "../language";
import { PlayerLink } from "../players/link";
import { href } from "../router";
import { tournamentOf } from "../tournaments/summons";
import { classes } from "../ui/controls";
import type { Access } from "./follow";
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
  if (isOverdue) return t().table.forfeited;
  if (reason === EndReason.RESIGNED) return t().table.resigned;
  if (reason === EndReason.TIMED_OUT) return t().table.outOfTime;
}

interface ResultProps {
  game: Game;
  access: Access;
  view: View;
  result: GameResult;
  names: Names;
  log: Event[];
}

export function Result({ game, access, view, result, names, log }: ResultProps) {
  const overdue = overdueSeats(log, view);
  const tournamentId = tournamentOf(view.gameId);
  const isCounted = view.rated && result.reason !== EndReason.ABANDONED;
  const playerId = view.seats[view.seat ?? -1]?.playerId;
  const ranking = result.places.map((place, seat) => ({ place, seat })).sort((a, b) => a.place - b.place);
  return (
    <Prompt question={latestSentence(log.filter(isEnd)) ?? ""}>
      <ol class="ranking" aria-label={t().table.finalRanking}>
        {ranking.map(({ place, seat }) => (
          <li class={classes("", { first: place === 1, you: seat === view.seat })}>
            <b>{placeName(place)}</b>
            <PlayerLink playerId={names.playerId(seat)} name={names.who(seat)} />
            <small>{leaving(view.seats[seat]?.left, overdue.includes(seat)) ?? game.score?.(view, seat)}</small>
          </li>
        ))}
      </ol>
      {isCounted && playerId && <RatingChange gameId={view.gameId} kind={view.kind} playerId={playerId} />}
      <div class="row after-game">
        {tournamentId && (
          <a class="button primary" href={href("tournament", tournamentId)}>
            {t().table.backToTheTournament}
          </a>
        )}
        {view.seat !== undefined && !tournamentId && <Rematch {...{ game, view, access }} />}
        {view.seat !== undefined && view.rated && (
          <a class="button" href={href("seek", game.name)}>
            {t().common.seekAnOpponent}
          </a>
        )}
        {isCounted && (
          <a class="button" href={href("ladder", game.name)}>
            {t().table.seeTheLadder}
          </a>
        )}
        <a class="button" href={href("replay", view.gameId, view.seat ?? "")}>
          {t().common.replay}
        </a>
        <a class="button" href={href()}>
          {t().common.backToTheHall}
        </a>
      </div>
    </Prompt>
  );
}
