import type { GameSummary } from "@pb/game_service";
import { signal } from "@preact/signals";
import { onInboxItem } from "../api/inbox";
import { sleep } from "../api/retry";
import { MAX_SEATS } from "../api/seats";
import { bringToTable, dismissed, offerTable } from "../challenges/ready";
import { route } from "../router";
import { stored } from "../stored";

/** A view does not name its tournament. Newest first. */
const origins = stored<{ gameId: string; tournamentId: string }[]>("tournamentGames", []);

export function tournamentOf(gameId: string): string | undefined {
  return origins.value.find((origin) => origin.gameId === gameId)?.tournamentId;
}

export function noteTournament(gameId: string, tournamentId: string): void {
  if (!tournamentOf(gameId)) origins.value = [{ gameId, tournamentId }, ...origins.peek()].slice(0, MAX_SEATS);
}

/** The player's own tournament games that are in play. */
export const gamesInPlay = signal<GameSummary[]>([]);

const isInPlay = (gameId: string) => gamesInPlay.peek().some((game) => game.gameId === gameId);

/** The next game starts the moment that the last one ends, whose result would otherwise never be seen. */
const RESULT_MS = 3000;
const LOOK_AGAIN_MS = 500;

/** Takes the player to the game as soon as they are here and at no other table, unless any tab has dealt with it. */
async function summon(game: GameSummary): Promise<void> {
  if (route.peek()[0] === "game") {
    offerTable(game);
    await sleep(RESULT_MS);
  }
  while (isInPlay(game.gameId) && !dismissed.peek().includes(game.gameId)) {
    bringToTable(game);
    await sleep(LOOK_AGAIN_MS);
  }
}

onInboxItem((item) => {
  if ((item.case !== "game" && item.case !== "result") || !item.value.tournamentId) return;
  const game = item.value;
  // A bot's author may be signed in with its key, while its program plays.
  if (game.access.some(({ seat }) => game.seats[seat]?.bot)) return;
  noteTournament(game.gameId, game.tournamentId);
  if (item.case === "result") gamesInPlay.value = gamesInPlay.peek().filter(({ gameId }) => gameId !== game.gameId);
  else if (!isInPlay(game.gameId)) {
    gamesInPlay.value = [...gamesInPlay.peek(), game];
    void summon(game);
  }
});
