import type { GameKind, GameResult, SeatInfo } from "@pb/game";
import { gameOfKind } from "../games";
import { dateName, t } from "../language";
import { Names } from "../table/names";

interface GameRowProps {
  game: { kind: GameKind; seats: SeatInfo[]; result?: GameResult };
  you?: number;
  link: string;
  ms: number;
  state: string;
  urgent?: boolean;
}

export function GameRow({ game, you, link, ms, state, urgent }: GameRowProps) {
  const names = new Names(game.seats, you);
  const players = game.seats.flatMap((_, seat) => (seat === you ? [] : [names.who(seat)])).join(t().common.comma);
  // A game that ended before its cards were dealt has nothing to show.
  const wasCancelled = game.result !== undefined && game.seats.some(({ invited }) => invited);
  const cells = (
    <>
      <b>{gameOfKind(game.kind)?.title ?? t().common.unknownGame}</b>
      <bdi>{you === undefined ? players : t().start.withPlayers(players)}</bdi>
      <small>{dateName(ms)}</small>
      <span class={urgent ? "badge wish" : "badge"}>{wasCancelled ? t().start.cancelled : state}</span>
    </>
  );
  return (
    <li>
      {wasCancelled ? (
        <div class="game-row">{cells}</div>
      ) : (
        <a class="game-row" href={link}>
          {cells}
        </a>
      )}
    </li>
  );
}
