import type { GameKind, SeatInfo } from "@pb/game";
import { gameOfKind } from "../games";
import { dateName, t } from "../language";
import { Names } from "../table/names";

interface GameRowProps {
  game: { kind: GameKind; seats: SeatInfo[] };
  you?: number;
  link: string;
  ms: number;
  state: string;
  urgent?: boolean;
}

export function GameRow({ game, you, link, ms, state, urgent }: GameRowProps) {
  const names = new Names(game.seats, you);
  const players = game.seats.flatMap((_, seat) => (seat === you ? [] : [names.who(seat)])).join(t(", ", "、"));
  return (
    <li>
      <a class="game-row" href={link}>
        <b>{gameOfKind(game.kind)?.title ?? t("Unknown game", "不明なゲーム")}</b>
        <bdi>{you === undefined ? players : t(`with ${players}`, `相手：${players}`)}</bdi>
        <small>{dateName(ms)}</small>
        <span class={urgent ? "badge wish" : "badge"}>{state}</span>
      </a>
    </li>
  );
}
