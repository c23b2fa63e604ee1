import type { View } from "@pb/game";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { gameApi } from "../api/client";
import { hasReason } from "../api/errors";
import { player } from "../api/identity";
import { lastGuestSeat } from "../api/inbox";
import { ownSeat } from "../api/own-seat";
import { findSeat, type HeldSeat } from "../api/seats";
import { gameOfKind } from "../games";
import type { Game } from "../games/game";
import { language, t } from "../language";
import { redirect } from "../router";
import { justCreated } from "../start/launch";
import { Button, DeadEnd, Pending } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { complain } from "../ui/notices";
import { startClocks, stopClocks } from "./clock";
import { type Access, type Cursor, follow, type Follower, stepsUpTo } from "./follow";
import { Lobby } from "./lobby";
import { usePacer } from "./room";
import { Seated } from "./seated";

interface LivePageProps {
  gameId: string;
  seat?: number;
}

/** Whoever has a seat in the game is shown it, whichever the address names. Anybody else is a spectator. */
export function LivePage({ gameId, seat }: LivePageProps) {
  const [atHand] = useState(() => findSeat(gameId, seat));
  const { value, error } = useLoad(
    async () => ({
      held: atHand ?? (await ownSeat(gameId, seat)),
    }),
    [player.value?.id],
  );
  const held = atHand ?? value?.held;
  const isElsewhere = held !== undefined && held.seat !== seat;
  useEffect(() => void (isElsewhere && redirect("game", gameId, held.seat)), [isElsewhere]);
  if (isElsewhere || !(held || value)) return <Pending error={error} />;
  return <Recovering key={held?.token} {...{ gameId, seat, held }} />;
}

type SideProps = LivePageProps & { held: HeldSeat | undefined };

/** When the server's database has gone back in time, all that was shown is dropped and the game is opened afresh. */
function Recovering(side: SideProps) {
  const [losses, setLosses] = useState(0);
  const history = useMemo(() => {
    const created = new AbortController();
    created.signal.addEventListener("abort", () => setLosses(losses + 1));
    return created;
  }, [losses]);
  return <Opened key={losses} {...side} history={history} afterLoss={losses > 0} />;
}

function Opened({
  gameId,
  seat,
  held,
  history,
  afterLoss,
}: SideProps & { history: AbortController; afterLoss: boolean }) {
  const access = { gameId, token: held?.token ?? "" };
  const { value, error } = useLoad(() => gameApi.getView(access));
  if (afterLoss && (hasReason(error, "NO_SUCH_GAME") || hasReason(error, "WRONG_TOKEN"))) {
    return <DeadEnd>{t().table.gameLost}</DeadEnd>;
  }
  if (seat !== undefined && hasReason(error, "CLOSED_TO_SPECTATORS")) {
    return <DeadEnd offersSignIn>{t().table.anotherPlayersSeat}</DeadEnd>;
  }
  if (!value?.view) return <Pending error={error} />;
  const game = gameOfKind(value.view.kind);
  if (!game) return <DeadEnd>{t().common.pageCannotShowGame}</DeadEnd>;
  return (
    <>
      {afterLoss && <StepsLost />}
      <Live game={game} access={access} held={held} opening={value.view} history={history} />
    </>
  );
}

/** Stays until it is read: the player may have been away when it happened. */
function StepsLost() {
  const [isRead, setRead] = useState(false);
  if (isRead) return null;
  return (
    <section class="panel steps-lost">
      <p role="alert">{t().table.movesLost}</p>
      <Button onClick={() => setRead(true)}>{t().table.iSee}</Button>
    </section>
  );
}

interface LiveProps {
  game: Game;
  access: Access;
  held: HeldSeat | undefined;
  /** The game as it was when the page opened. */
  opening: View;
  history: AbortController;
}

/** A game that was there a moment ago can be missing, or not know its token, only because its records were lost. */
const LOSSES = ["HISTORY_LOST", "NO_SUCH_GAME", "WRONG_TOKEN"];

/** A player is reached by their own inbox, and a guest only by their seat. */
function mayBeOfferedRematch({ result, table, seats, seat = 0 }: View): boolean {
  const hasCompany = seats.some(({ builtIn }, other) => other !== seat && !builtIn);
  return result !== undefined && table.case !== undefined && !seats[seat]?.playerId && hasCompany;
}

function Live({ game, access, held, opening, history }: LiveProps) {
  // A new game is acted out from its deal. One that is opened again shows its present position at once.
  const [isNew] = useState(() => justCreated.delete(access.gameId));
  const pacer = usePacer(game, (created) => isNew || created.jump(opening, []));
  const [error, setError] = useState<unknown>();
  const cursor = useRef<Cursor>({}).current;
  const hasFollowed = useRef(false);
  // A stream keeps its language. After a switch the table stays, and what has been told is asked for again.
  useEffect(() => {
    const left = new AbortController();
    const follower: Follower = {
      onStep: (step) => {
        // Another player may offer a rematch while this table is still acting out the last moves.
        if (step.view.seat !== undefined) lastGuestSeat.value = mayBeOfferedRematch(step.view) ? access.token : "";
        if (isNew || step.view.version > opening.version) pacer.push(step);
        else pacer.recall(step.events);
      },
      onOutage: () => left.signal.aborted || stopClocks(),
      onPresent: (view) => {
        // The opening view has no stamp by which the server could tell.
        if (view.version < opening.version) history.abort();
        pacer.retime(view);
        startClocks();
      },
    };
    if (hasFollowed.current) {
      stepsUpTo(Math.max(cursor.last?.version ?? 0, opening.version), access, left.signal).then(
        (steps) => left.signal.aborted || pacer.reword(steps),
        (failure: unknown) => left.signal.aborted || complain(failure),
      );
    }
    hasFollowed.current = true;
    follow(access, cursor, follower, left.signal).catch((failure: unknown) => {
      if (left.signal.aborted) return;
      if (LOSSES.some((reason) => hasReason(failure, reason))) history.abort();
      else setError(failure);
    });
    return () => {
      left.abort();
      startClocks();
    };
  }, [language.value]);

  const view = pacer.view.value;
  if (error || !view) return <Pending error={error} />;
  if (view.table.case === undefined) return <Lobby game={game} view={view} held={held} />;
  return <Seated game={game} access={access} pacer={pacer} view={view} history={history} />;
}
