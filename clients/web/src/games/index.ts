import { GameKind } from "@pb/game";
import { signal } from "@preact/signals";
import { gameApi } from "../api/client";
import { language } from "../language";
import { algolike } from "./algolike";
import { birdhead } from "./birdhead";
import { duel } from "./duel";
import type { Game, Look } from "./game";
import { generic } from "./generic";

const LOOKS: Partial<Record<GameKind, Look>> = {
  [GameKind.DUEL]: duel,
  [GameKind.ALGOLIKE]: algolike,
  [GameKind.BIRDHEAD]: birdhead,
};

/** The games that the server hosts. No page is drawn before they have come. */
export const games = signal<Game[]>([]);

export async function loadGames(): Promise<void> {
  const asked = language.peek();
  const { kinds } = await gameApi.listGameKinds({});
  if (asked === language.peek()) games.value = kinds.map((info) => ({ ...info, ...(LOOKS[info.kind] ?? generic) }));
}

export function gameNamed(name: string | undefined): Game | undefined {
  return games.value.find((game) => game.name === name);
}

export function gameOfKind(kind: GameKind): Game | undefined {
  return games.value.find((game) => game.kind === kind);
}
