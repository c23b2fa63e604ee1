import type { View } from "@pb/game";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Game, TableProps } from "../games/game";
import { t } from "../language";
import { href } from "../router";
import { Rules } from "../start/rules";
import { tournamentOf } from "../tournaments/summons";
import { Button, Select } from "../ui/controls";
import { ask } from "../ui/dialog";
import { Log } from "./log";
import { Motion } from "./motion";
import type { Names } from "./names";
import { pace, Pacer } from "./pacer";

export function usePacer(game: Game, start: (pacer: Pacer) => void): Pacer {
  const pacer = useMemo(() => {
    const created = new Pacer(game);
    start(created);
    return created;
  }, []);
  useEffect(() => () => pacer.stop(), []);
  return pacer;
}

interface RoomProps extends Partial<Pick<TableProps, "legal" | "hint" | "send">> {
  game: Game;
  pacer: Pacer;
  view: View;
  names: Names;
  tools: ComponentChildren;
  /** Stands above the table, in a guided game. */
  coach?: ComponentChildren;
  /** Stands below the table. */
  children: ComponentChildren;
}

/** A table with its log and tools, for a live game and a replay alike. */
export function Room(props: RoomProps) {
  const { game, pacer, view, names, legal = [], hint, send = () => {}, tools, coach, children } = props;
  const tournamentId = tournamentOf(view.gameId);
  return (
    <div class={`room ${game.style}`} data-version={view.version}>
      <div class="tools">
        <h1>{game.title}</h1>
        {view.rated && <span class="badge">{t().common.rated}</span>}
        {view.seeded && !coach && <span class="badge">{t().common.creatorChoseDeal}</span>}
        {view.openReplay && <span class="badge">{t().common.replayShowsAllCards}</span>}
        {tournamentId && (
          <a class="button quiet" href={href("tournament", tournamentId)}>
            {t().common.standings}
          </a>
        )}
        {tools}
        <Button class="quiet" onClick={() => ask(t().common.rules, () => <Rules game={game} />)}>
          {t().common.rules}
        </Button>
        <Select
          legend={t().table.pace}
          value={pace.value}
          onChange={(value) => {
            pace.value = value;
            pacer.advance();
          }}
          options={[
            [1.7, t().table.slow],
            [1, t().table.normal],
            [0.45, t().table.fast],
            [0, t().table.instant],
          ]}
        />
      </div>
      {coach}
      <Motion position={view}>
        <game.Table {...{ game, view, names, legal, hint, send }} cue={pacer.cue.value?.detail} near={view.seat ?? 0} />
        {children}
      </Motion>
      {game.Aside && <game.Aside view={view} names={names} />}
      <Log game={game} events={pacer.log.value} />
    </div>
  );
}
