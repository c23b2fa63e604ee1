import type { GameSummary } from "@pb/game_service";
import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { onInboxItem } from "../api/inbox";
import { findSeat, holdSeats } from "../api/seats";
import { isInSight } from "../api/tabs";
import { go, route } from "../router";
import { justCreated } from "../start/launch";
import { stored } from "../stored";

export type StartedGame = Pick<GameSummary, "gameId" | "kind" | "access">;

const REMEMBERED = 50;

/** The challenges and games of which no tab need tell any more. */
export const dismissed = stored<string[]>("dismissed", []);

export function dismiss(id: string): void {
  if (!dismissed.peek().includes(id)) dismissed.value = [id, ...dismissed.peek()].slice(0, REMEMBERED);
}

/** The games that have started without this tab going to them. */
export const readyGames = signal<StartedGame[]>([]);

const readyBut = (gameId: string) => readyGames.peek().filter((game) => game.gameId !== gameId);

let isEngaged = false;

/** While a page says so, no other game takes the player away from it. */
export function useEngaged(engaged: boolean): void {
  useLayoutEffect(() => {
    if (!engaged) return;
    isEngaged = true;
    return () => void (isEngaged = false);
  }, [engaged]);
}

export function goToTable({ gameId, access }: StartedGame): void {
  holdSeats(gameId, access, Date.now());
  dismiss(gameId);
  go("game", gameId, access[0]?.seat ?? "");
}

export function offerTable(game: StartedGame): void {
  readyGames.value = [...readyBut(game.gameId), game];
}

export function withdrawTable(gameId: string): void {
  readyGames.value = readyBut(gameId);
}

/** For a game that the player waits for in this tab. If they are busy or away, it is only offered. */
export function bringToTable(game: StartedGame): void {
  const isNew = !findSeat(game.gameId, game.access[0]?.seat ?? 0);
  holdSeats(game.gameId, game.access, Date.now());
  if (isEngaged || !isInSight.peek()) return offerTable(game);
  if (isNew) justCreated.add(game.gameId);
  goToTable(game);
}

onInboxItem((item) => {
  if (item.case === "result") withdrawTable(item.value.gameId);
});

effect(() => {
  const [page, id = ""] = route.value;
  if (page === "game" && readyGames.value.some(({ gameId }) => gameId === id)) dismiss(id);
});
