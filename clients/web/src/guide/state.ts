import type { Game } from "../games/game";
import { go } from "../router";
import { createAndHold } from "../start/launch";
import { stored } from "../stored";
import type { Course } from "./course";

const MOST_KEPT = 20;

/** The games that are being guided, newest first, each with the lessons that have been read. */
const guided = stored<{ gameId: string; read: string[] }[]>("guided", []);

/** The visitor has begun a guided game, or has said that they want none. */
export const isOfferAnswered = stored("guideAnswered", false);

/** Nothing for a game that is not guided. */
export function lessonsRead(gameId: string): string[] | undefined {
  return guided.value.find((game) => game.gameId === gameId)?.read;
}

export function markRead(gameId: string, lesson: string): void {
  guided.value = guided
    .peek()
    .map((game) => (game.gameId === gameId ? { gameId, read: [...new Set([...game.read, lesson])] } : game));
}

export function endGuide(gameId: string): void {
  guided.value = guided.peek().filter((game) => game.gameId !== gameId);
}

export async function beginGuide(game: Game, { seed, bots, decks }: Course, left: AbortSignal): Promise<void> {
  const occupants = [{ case: undefined }, ...bots.map((value) => ({ case: "bot", value }) as const)];
  const seats = occupants.map((occupant, seat) => {
    const value = decks?.[seat];
    return { occupant, deck: value ? { deck: { case: "id", value } as const } : undefined };
  });
  const gameId = await createAndHold({ kind: game.kind, seed, seats }, left);
  guided.value = [{ gameId, read: [] }, ...guided.peek()].slice(0, MOST_KEPT);
  isOfferAnswered.value = true;
  go("game", gameId, 0);
}
