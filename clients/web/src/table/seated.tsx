import { Code } from "@connectrpc/connect";
import { type Action, EndReason, GameStatus, type View } from "@pb/game";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { gameApi } from "../api/client";
import { hasCode, hasReason } from "../api/errors";
import { resending, retrying } from "../api/retry";
import { useEngaged } from "../challenges/ready";
import type { Game } from "../games/game";
import { Coach } from "../guide/coach";
import { lessonsRead } from "../guide/state";
import { listOf, t } from "../language";
import { askBeforeLeaving } from "../router";
import { tournamentOf } from "../tournaments/summons";
import { Button } from "../ui/controls";
import { confirmed, withdraw } from "../ui/dialog";
import { useLoad, useScoped, useTask, useTitle } from "../ui/hooks";
import { complain } from "../ui/notices";
import type { Access } from "./follow";
import { LeftSeat } from "./left";
import { latestSentence } from "./log";
import { Names } from "./names";
import type { Pacer } from "./pacer";
import { Result } from "./result";
import { Room } from "./room";
import { StopBots } from "./stop";
import { Suspension } from "./suspension";

interface SeatedProps {
  game: Game;
  access: Access;
  pacer: Pacer;
  view: View;
  /** Aborted when the server turns out to have lost steps that this page has shown. */
  history: AbortController;
}

/** These are asked only of one who is playing. */
const QUESTIONS = {
  resign: () => t().table.resignThisGame,
  suspend: () => t().table.suspendThisRatedGame,
  leave: () => t().table.leaveThisRatedGame,
};

const maySuspendRated = () => confirmed(QUESTIONS.suspend(), t().table.confirmSuspend, t().table.aboutSuspendingRated);

const mayLeaveRated = () => confirmed(QUESTIONS.leave(), t().table.leave, t().table.aboutLeavingRated);

/** A game whose cards are dealt, for a player or a spectator. */
export function Seated({ game, access, pacer, view, history }: SeatedProps) {
  const names = new Names(view.seats, view.seat);
  const mine = view.seats[view.seat ?? -1];
  const decisionId = view.decision?.id ?? 0;
  const [answered, setAnswered] = useState(0);
  const [hint, setHint] = useScoped<Action | undefined>(decisionId, undefined);
  const [, run] = useTask();
  const mayAct = view.status === GameStatus.PLAYING && decisionId > answered;
  useTitle(mayAct && t().common.yourTurn);

  const send = async (action: Action["action"]) => {
    setAnswered(decisionId);
    pacer.advance();
    try {
      const request = { ...access, decisionId, choice: { case: "action", value: { action } } } as const;
      // The move outlives the page that made it, but not the position that it was chosen in.
      await resending((options) => gameApi.submitAction(request, options), history.signal);
    } catch (error) {
      if (hasReason(error, "HISTORY_LOST") || hasReason(error, "NO_SUCH_GAME")) history.abort();
      if (history.signal.aborted) return;
      // Another tab has answered, and the stream brings its move.
      if (hasCode(error, Code.Aborted)) return;
      setAnswered(decisionId - 1);
      complain(error);
    }
  };
  const fetchHint = async (signal: AbortSignal) =>
    setHint((await retrying(() => gameApi.getHint(access, { signal }), signal)).action);
  const askHint = () => run(fetchHint);
  const isGuided = mine !== undefined && lessonsRead(view.gameId) !== undefined;
  // A learner can play on without the advice, so its failure is not shown.
  const needsAdvice = isGuided && mayAct && !view.words?.formality;
  const advising = useLoad(async (left) => needsAdvice && fetchHint(left), [needsAdvice, decisionId]);
  const wish = (suspension: boolean) =>
    run(async (left) => {
      if (suspension && view.rated && !(await maySuspendRated())) return;
      const call = suspension ? gameApi.suspendGame : gameApi.resumeGame;
      await resending<unknown>((options) => call(access, options), left);
    });
  const resign = () =>
    run(async (left) => {
      const sure = await confirmed(QUESTIONS.resign(), t().table.confirmResign);
      if (sure) await resending((options) => gameApi.resign(access, options), left);
    });

  const others = view.seats.flatMap((info, seat) => (seat === view.seat ? [] : [{ ...info, seat }]));
  const named = (seats: typeof others) => listOf(seats.map(({ seat }) => names.who(seat)));
  const wantBreak = named(others.filter((other) => other.wantsSuspension));
  const awaited = named(others.filter((other) => other.toAct));
  const suspended = view.status === GameStatus.SUSPENDED;
  const playing = mine?.left === EndReason.UNSPECIFIED && !view.result;
  const latest = latestSentence(pacer.log.value);
  useEngaged(playing);
  useEffect(() => void (playing || Object.values(QUESTIONS).forEach((title) => withdraw(title()))), [playing]);
  const mayForfeit = playing && view.rated;
  useLayoutEffect(() => (mayForfeit ? askBeforeLeaving(mayLeaveRated) : undefined), [mayForfeit]);

  const isCasual = !view.rated && !tournamentOf(view.gameId);
  const playerTools = playing && (
    <>
      {!suspended && wantBreak && <span class="badge wish">{t().table.wantsABreak(wantBreak)}</span>}
      {game.bots.some(({ name }) => name === "best") &&
        isCasual &&
        !isGuided &&
        others.every((other) => other.builtIn) && (
          <Button class="quiet" disabled={!mayAct} onClick={askHint}>
            {t().table.hint}
          </Button>
        )}
      {!suspended && !tournamentOf(view.gameId) && (
        <Button class="quiet" onClick={() => wish(!mine.wantsSuspension)}>
          {mine.wantsSuspension ? t().table.noBreakAfterAll : t().table.suspend}
        </Button>
      )}
      <Button class="quiet" onClick={resign}>
        {t().table.resign}
      </Button>
    </>
  );
  const botsPlay = !view.result && view.seats.every(({ builtIn }) => builtIn);
  const tools = botsPlay ? <StopBots gameId={view.gameId} pacer={pacer} /> : playerTools;
  const legal = mayAct ? view.decision?.legalActions.map(({ action }) => action) : [];
  const isAsked = needsAdvice && Boolean(hint ?? advising.error);
  const coach = isGuided && <Coach {...{ game, view, isAsked }} advice={hint?.action} />;
  return (
    <Room {...{ game, pacer, view, names, legal, send, tools, coach }} hint={mayAct ? hint?.action : undefined}>
      {view.result ? (
        <Result {...{ game, access, view, names }} result={view.result} log={pacer.log.value} />
      ) : mine && !playing ? (
        <LeftSeat pacer={pacer} />
      ) : suspended ? (
        <Suspension view={view} names={names} wish={playing ? wish : undefined} />
      ) : (
        !mayAct && (
          <section class="prompt idle">
            <p>{latest}</p>
            {awaited && !pacer.running.value && <p class="muted">{t().table.waitingFor(awaited)}</p>}
          </section>
        )
      )}
    </Room>
  );
}
