import { Code } from "@connectrpc/connect";
import { type Action, EndReason, GameStatus, type View } from "@pb/game";
import { useEffect, useState } from "preact/hooks";
import { gameApi } from "../api/client";
import { hasCode } from "../api/errors";
import { retrying } from "../api/retry";
import { findSeat, type HeldSeat } from "../api/seats";
import { gameOfKind } from "../games";
import type { Game, Step } from "../games/game";
import { listOf, t } from "../language";
import { justCreated } from "../start/launch";
import { Button, DeadEnd, Pending } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useLoad, useScoped, useTask } from "../ui/hooks";
import { complain } from "../ui/notices";
import { type Access, follow } from "./follow";
import { Lobby } from "./lobby";
import { latestSentence } from "./log";
import { Names } from "./names";
import type { Pacer } from "./pacer";
import { Result } from "./result";
import { Room, usePacer } from "./room";

/** Without a seat, it shows the game to a spectator. */
export function LivePage({ gameId, seat }: { gameId: string; seat?: number }) {
  const held = seat === undefined ? undefined : findSeat(gameId, seat);
  const access = { gameId, token: held?.token ?? "" };
  const { value, error } = useLoad(() => gameApi.getView(access));
  if (seat !== undefined && !held && error) {
    return <DeadEnd>{t("This seat belongs to another browser.", "この席は別のブラウザのものです。")}</DeadEnd>;
  }
  if (!value?.view) return <Pending error={error} />;
  const game = gameOfKind(value.view.kind);
  if (!game) return <DeadEnd>{t("This page cannot show that game.", "このゲームは表示できません。")}</DeadEnd>;
  return <Live game={game} access={access} held={held} opening={value.view} />;
}

interface LiveProps {
  game: Game;
  access: Access;
  held: HeldSeat | undefined;
  /** The game as it was when the page opened. */
  opening: View;
}

function Live({ game, access, held, opening }: LiveProps) {
  // A new game is acted out from its deal. One that is opened again shows its present position at once.
  const [isNew] = useState(() => justCreated.delete(access.gameId));
  const pacer = usePacer(game, (created) => isNew || created.jump(opening, []));
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    const left = new AbortController();
    const onStep = (step: Step) =>
      isNew || step.view.version > opening.version ? pacer.push(step) : pacer.recall(step.events);
    follow(access, onStep, left.signal).catch((failure: unknown) => left.signal.aborted || setError(failure));
    return () => left.abort();
  }, []);

  const view = pacer.view.value;
  if (error || !view) return <Pending error={error} />;
  if (view.table.case === undefined) return <Lobby game={game} view={view} held={held} />;
  return <Seated game={game} access={access} pacer={pacer} view={view} />;
}

function Seated({ game, access, pacer, view }: { game: Game; access: Access; pacer: Pacer; view: View }) {
  const names = new Names(view.seats, view.seat);
  const mine = view.seats[view.seat ?? -1];
  const decisionId = view.decision?.id ?? 0;
  const [answered, setAnswered] = useState(0);
  const [hint, setHint] = useScoped<Action | undefined>(decisionId, undefined);
  const [, run] = useTask();
  const mayAct = view.status === GameStatus.PLAYING && decisionId > answered;
  useEffect(() => {
    if (mayAct) document.title = t("Your turn · Cardhall", "あなたの番・Cardhall");
    return () => void (document.title = "Cardhall");
  }, [mayAct]);

  const send = async (action: Action["action"]) => {
    setAnswered(decisionId);
    pacer.advance();
    try {
      await retrying(() =>
        gameApi.submitAction({ ...access, decisionId, choice: { case: "action", value: { action } } }),
      );
    } catch (error) {
      // Another tab has answered, and the stream brings its move.
      if (hasCode(error, Code.Aborted)) return;
      setAnswered(decisionId - 1);
      complain(error);
    }
  };
  const askHint = () => run(async () => setHint((await gameApi.getHint(access)).action));
  const suspend = () => run((left) => retrying(() => gameApi.suspendGame(access), left));
  const resume = () => run((left) => retrying(() => gameApi.resumeGame(access), left));
  const resign = () =>
    run(async (left) => {
      const sure = await confirmed(t("Resign this game?", "投了しますか？"), t("Resign", "投了する"));
      if (sure) await retrying(() => gameApi.resign(access), left);
    });

  const others = view.seats.flatMap((info, seat) => (seat === view.seat ? [] : [{ ...info, seat }]));
  const named = (seats: typeof others) => listOf(seats.map(({ seat }) => names.who(seat)));
  const wantBreak = named(others.filter((other) => other.wantsSuspension));
  const awaited = named(others.filter((other) => other.toAct));
  const suspended = view.status === GameStatus.SUSPENDED;
  const playing = mine?.left === EndReason.UNSPECIFIED && !view.result;
  const latest = latestSentence(game, pacer.log.value, names);

  const tools = playing && (
    <>
      {!suspended && wantBreak && (
        <span class="badge wish">{t(`${wantBreak} would like a break`, `${wantBreak}が中断を希望`)}</span>
      )}
      {!view.rated && others.every((other) => other.builtIn) && (
        <Button class="quiet" disabled={!mayAct} onClick={askHint}>
          {t("Hint", "ヒント")}
        </Button>
      )}
      {!suspended && (
        <Button class="quiet" onClick={mine.wantsSuspension ? resume : suspend}>
          {mine.wantsSuspension ? t("No break after all", "中断を取り消す") : t("Suspend", "中断")}
        </Button>
      )}
      <Button class="quiet" onClick={resign}>
        {t("Resign", "投了")}
      </Button>
    </>
  );
  const legal = mayAct ? view.decision?.legalActions.map(({ action }) => action) : [];
  return (
    <Room {...{ game, pacer, view, names, legal, send, tools }} hint={mayAct ? hint?.action : undefined}>
      {view.result ? (
        <Result game={game} view={view} result={view.result} names={names} />
      ) : suspended ? (
        <section class="prompt">
          <p class="question">{t("The game is suspended.", "ゲームは中断中です。")}</p>
          {mine?.wantsSuspension ? (
            <Button class="primary" onClick={resume}>
              {t("Resume", "再開する")}
            </Button>
          ) : (
            <p>{t(`Waiting for ${wantBreak} to come back.`, `${wantBreak}の再開を待っています。`)}</p>
          )}
        </section>
      ) : (
        !mayAct && (
          <section class="prompt idle">
            <p>{latest}</p>
            {awaited && !pacer.running.value && (
              <p class="muted">{t(`Waiting for ${awaited}…`, `${awaited}を待っています…`)}</p>
            )}
          </section>
        )
      )}
    </Room>
  );
}
