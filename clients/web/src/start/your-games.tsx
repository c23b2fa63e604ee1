import { timestampMs } from "@bufbuild/protobuf/wkt";
import { EndReason, GameStatus } from "@pb/game";
import { useState } from "preact/hooks";
import { player } from "../api/identity";
import { keepGuestGames, newcomer } from "../api/keep";
import { guestSecrets } from "../api/seats";
import { gameOfKind } from "../games";
import { placeName, t } from "../language";
import { href } from "../router";
import { Button, Refusal } from "../ui/controls";
import { useTask, useTitle } from "../ui/hooks";
import { tell } from "../ui/notices";
import { GameRow } from "./game-row";
import { type OwnGame, useOwnGames } from "./own-games";

const PAGE = 8;
/** This many are shown without being asked for, so that the rest of the page stays in reach. */
const MOST_UNFINISHED = 40;

const isWaitedFor = ({ toAct, deadline }: OwnGame) => toAct === true || deadline !== undefined;

function stateOf({ game: { status, result, seats }, seat, toAct, deadline }: OwnGame): string {
  if (result?.reason === EndReason.ABANDONED) return t().start.stoppedReplay;
  if (seat === undefined) return result ? t().common.replay : t().common.watch;
  if (result) return `${placeName(result.places[seat] ?? 0)} · ${t().common.replay}`;
  if (status === GameStatus.WAITING) return t().start.waitingForAFriend;
  if (seats[seat]?.left) return t().start.botPlaysSeat;
  if (status === GameStatus.SUSPENDED) {
    return deadline ? t().start.resumeOrForfeit : t().start.suspended;
  }
  if (!toAct) return t().start.inPlay;
  return deadline ? t().start.yourTurnTimed : t().common.yourTurn;
}

/** First those that can be lost by waiting, the soonest first. Then other turns, other unfinished games, and the rest. */
function byUrgency(one: OwnGame, other: OwnGame): number {
  const due = ({ deadline }: OwnGame) => (deadline ? timestampMs(deadline) : Number.MAX_SAFE_INTEGER);
  const rank = ({ toAct, game }: OwnGame) => (toAct ? 0 : game.result ? 2 : 1);
  return due(one) - due(other) || rank(one) - rank(other) || (one.gameId < other.gameId ? 1 : -1);
}

/** Signing in with a key takes no games unasked: they may be those of the browser's owner. */
function KeepOffer({ games }: { games: OwnGame[] }) {
  const [busy, run] = useTask();
  const guests = new Set(guestSecrets().map(({ gameId }) => gameId));
  const count = games.filter(({ gameId }) => guests.delete(gameId)).length;
  if (!player.value || newcomer.value === player.value.id || count === 0) return null;
  const keep = async () => {
    await keepGuestGames();
    tell(t().start.gamesKept);
  };
  return (
    <div class="row keep-offer">
      <p class="muted">{t().start.guestGames(count)}</p>
      <Button disabled={busy} onClick={() => run(keep)}>
        {t().start.keepGames}
      </Button>
    </div>
  );
}

export function YourGames() {
  const [more, setMore] = useState(0);
  // One beyond those that can be shown tells whether there are more.
  const { games: all, error } = useOwnGames(PAGE + more + 1);
  const games = all.filter(({ game }) => gameOfKind(game.kind)).sort(byUrgency);
  const turns = games.filter(isWaitedFor).length;
  useTitle(turns > 1 ? t().start.yourTurnInGames(turns) : turns > 0 && t().common.yourTurn);
  if (games.length === 0 && error === undefined) return null;
  const unfinished = games.filter(({ game }) => !game.result).length;
  const count = Math.max(PAGE, Math.min(unfinished, MOST_UNFINISHED)) + more;
  return (
    <section class="your-games">
      <h2>{t().start.yourGames}</h2>
      <Refusal error={error} />
      <KeepOffer games={games} />
      <ul class="rows">
        {games.slice(0, count).map((own) => {
          const { gameId, seat, game } = own;
          return (
            <GameRow
              key={`${gameId}/${seat}`}
              game={game}
              you={seat}
              link={href(game.result ? "replay" : "game", gameId, ...(seat === undefined ? [] : [seat]))}
              ms={game.createTime ? timestampMs(game.createTime) : 0}
              state={stateOf(own)}
              urgent={isWaitedFor(own)}
            />
          );
        })}
      </ul>
      {games.length > count && <Button onClick={() => setMore(2 * more + PAGE)}>{t().common.showMore}</Button>}
    </section>
  );
}
