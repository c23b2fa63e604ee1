import { useEffect, useState } from "preact/hooks";
import type { Game, Step } from "../games/game";
import { t } from "../language";
import { href, keepInAddress } from "../router";
import type { Access } from "../table/follow";
import { latestSentence } from "../table/log";
import { Names } from "../table/names";
import { Room, usePacer } from "../table/room";
import { Button, Select } from "../ui/controls";
import { Chart } from "./chart";
import { useReview, Verdict } from "./review";
import { Share } from "./share";

/** A position of a replay. Without a side, it is the reader's own or the spectators'. */
export interface Place {
  side?: number;
  version: number;
}

interface ReplayProps {
  game: Game;
  access: Access;
  steps: Step[];
  /** Where to begin. */
  version: number;
  you: number | undefined;
  onSide: (place: Place) => void;
}

/** At the instant pace, Play would be a jump to the end. */
const FASTEST_PLAY = 0.15;

export function Replay({ game, access, steps, version, you, onSide }: ReplayProps) {
  const indexOf = (wanted: number) =>
    Math.max(
      0,
      steps.findLastIndex((step) => step.view.version <= wanted),
    );
  const last = steps.length - 1;
  const viewAt = (index: number) => (steps[Math.min(Math.max(0, index), last)] as Step).view;
  const position = (index: number) =>
    [viewAt(index), steps.slice(0, Math.max(0, index) + 1).flatMap((step) => step.events)] as const;
  const pacer = usePacer(game, (created) => created.jump(...position(indexOf(version))));
  // The step that the pacer is heading for: while a step is acted out, the table may still show the one before.
  const [goal, setGoal] = useState(indexOf(version));
  const [auto, setAuto] = useState(false);
  useEffect(() => pacer.reword(steps), [steps]);
  const view = pacer.view.value ?? viewAt(goal);
  const review = useReview(game, access, view.seat);

  const playing = auto && pacer.running.value;
  const at = playing ? indexOf(view.version) : goal;
  const address = href("replay", access.gameId, view.seat ?? "-", viewAt(at).version);
  useEffect(() => keepInAddress(address), [address]);

  const names = new Names(view.seats, you);
  const show = (index: number, toActOut = 0) => {
    pacer.fastest = toActOut > 1 ? FASTEST_PLAY : 0;
    pacer.jump(...position(index));
    steps.slice(index + 1, index + 1 + toActOut).forEach((step) => pacer.push(step));
    setGoal(Math.min(index + toActOut, last));
    setAuto(toActOut > 1);
  };
  const tools = (
    <>
      {view.openReplay && (
        <Select
          legend={t().replay.seenBy}
          value={view.seat}
          onChange={(side) => onSide({ side, version: view.version })}
          options={[
            ...(you === undefined ? [[undefined, t().replay.aSpectator] as const] : []),
            ...view.seats.map((_, seat) => [seat, names.who(seat)] as const),
          ]}
        />
      )}
      <Share view={view} address={address} />
    </>
  );
  const mistake = playing ? undefined : review?.mistakes.find((some) => some.version === view.version);
  return (
    <Room {...{ game, pacer, view, names, tools }} hint={mistake?.best?.action}>
      <section class="prompt replay" aria-label={t().common.replay}>
        {mistake ? <Verdict mistake={mistake} /> : <p>{latestSentence(pacer.log.value)}</p>}
        {review && <Chart {...{ review, indexOf, at }} end={viewAt(last)} onPick={show} />}
        <div class="row">
          <Button repeats disabled={at === 0} onClick={() => show(at - 1)}>
            {t().replay.back}
          </Button>
          <Button class="primary" onClick={() => (playing ? show(at) : show(at === last ? 0 : at, steps.length))}>
            {playing ? t().replay.pause : t().replay.play}
          </Button>
          <Button repeats disabled={at === last} onClick={() => show(at, 1)}>
            {t().replay.next}
          </Button>
          <input
            type="range"
            aria-label={t().replay.step}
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
