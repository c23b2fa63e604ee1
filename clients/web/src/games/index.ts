import type { GameKind } from "@pb/game";
import { algolike } from "./algolike";
import { birdhead } from "./birdhead";
import { duel } from "./duel";
import type { Game } from "./game";

export const GAMES: Game[] = [duel, algolike, birdhead];

export function gameNamed(slug: string | undefined): Game | undefined {
  return GAMES.find((game) => game.slug === slug);
}

export function gameOfKind(kind: GameKind): Game | undefined {
  return GAMES.find((game) => game.kind === kind);
}
