import { useEffect, useState } from "preact/hooks";
import { allPages, gameApi } from "../api/client";
import { findSeat } from "../api/seats";
import { gameOfKind } from "../games";
import type { Game, Step } from "../games/game";
import { language, t } from "../language";
import { Button, DeadEnd, Pending, Select } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { latestSentence } from "./log";
import { Names } from "./names";
import { Room, usePacer } from "./room";

export function ReplayPage({ gameId, seat }: { gameId: string; seat?: number }) {
  const held = seat === undefined ? undefined : findSeat(gameId, seat);
  const [showing, setShowing] = useState<{ side?: number; version: number }>({ version: 0 });
  const { value, error } = useLoad(async () => {
    const request = { gameId, token: held?.token, seat: showing.side };
    const pages = await allPages((pageToken) => gameApi.getReplay({ ...request, pageToken }));
    const steps = pages.flatMap((page) => page.steps);
    return { ...showing, steps: steps.flatMap(({ events, view }) => (view?.table.case ? [{ events, view }] : [])) };
  }, [showing, language.value]);
  if (!value) return <Pending error={error} />;
  const game = value.steps[0] && gameOfKind(value.steps[0].view.kind);
  if (!game) return <DeadEnd>{t("This game has nothing to replay.", "このゲームにはリプレイがありません。")}</DeadEnd>;
  return (
    <Replay
      key={value.side}
      game={game}
      you={held?.seat}
      onSide={setShowing}
      steps={value.steps}
      version={value.version}
    />
  );
}

interface ReplayProps {
  game: Game;
  steps: Step[];
  /** Where to begin. */
  version: number;
  you: number | undefined;
  onSide: (showing: { side?: number; version: number }) => void;
}

function Replay({ game, steps, version, you, onSide }: ReplayProps) {
  const indexOf = (wanted: number) =>
    Math.max(
      0,
      steps.findIndex((step) => step.view.version === wanted),
    );
  const position = (index: number) => {
    const past = steps.slice(0, Math.max(0, index) + 1);
    return [(past.at(-1) as Step).view, past.flatMap((step) => step.events)] as const;
  };
  const pacer = usePacer(game, (created) => created.jump(...position(indexOf(version))));
  // The step that the pacer is heading for: while a step is acted out, the table may still show the one before.
  const [goal, setGoal] = useState(indexOf(version));
  const [auto, setAuto] = useState(false);
  useEffect(() => pacer.reword(steps), [steps]);
  const view = pacer.view.value;
  if (!view) return null;

  const last = steps.length - 1;
  const playing = auto && pacer.running.value;
  const at = playing ? indexOf(view.version) : goal;
  const names = new Names(view.seats, you);
  const show = (index: number, toActOut = 0) => {
    pacer.jump(...position(index));
    steps.slice(index + 1, index + 1 + toActOut).forEach((step) => pacer.push(step));
    setGoal(Math.min(index + toActOut, last));
    setAuto(toActOut > 1);
  };
  const tools = view.openReplay && (
    <Select
      legend={t("Seen by", "視点")}
      value={view.seat}
      onChange={(side) => onSide({ side, version: view.version })}
      options={[
        ...(you === undefined ? [[undefined, t("A spectator", "観戦者")] as const] : []),
        ...view.seats.map((_, seat) => [seat, names.who(seat)] as const),
      ]}
    />
  );
  return (
    <Room {...{ game, pacer, view, names, tools }}>
      <section class="prompt replay" aria-label={t("Replay", "リプレイ")}>
        <p>{latestSentence(pacer.log.value)}</p>
        <div class="row">
          <Button repeats disabled={at === 0} onClick={() => show(at - 1)}>
            {t("Back", "戻る")}
          </Button>
          <Button class="primary" onClick={() => (playing ? show(at) : show(at === last ? 0 : at, steps.length))}>
            {playing ? t("Pause", "停止") : t("Play", "再生")}
          </Button>
          <Button repeats disabled={at === last} onClick={() => show(at, 1)}>
            {t("Next", "進む")}
          </Button>
          <input
            type="range"
            aria-label={t("Step", "手数")}
            max={last}
            value={at}
            onInput={(event) => show(event.currentTarget.valueAsNumber)}
          />
          <span class="count">
            {at} / {last}
          </span>
        </div>
      </section>
    </Room>
  );
}
