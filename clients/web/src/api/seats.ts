import type { SeatAccess } from "@pb/game_service";
import { stored } from "../stored";
import { player } from "./identity";

/** A seat that this browser may play. */
export interface HeldSeat {
  gameId: string;
  seat: number;
  token: string;
  /** When it was taken, in milliseconds. */
  since: number;
  /** The invites of the game's other seats, by seat. */
  invites?: Record<number, string>;
  /** The invite by which it was taken, so that opening the link again leads back to the game. */
  joinedBy?: string;
  /** It was taken without a key, so no key brings it back. */
  asGuest?: boolean;
}

export const MAX_SEATS = 200;

/** Newest first. */
export const heldSeats = stored<HeldSeat[]>("seats", []);

export function findSeat(gameId: string, seat: number): HeldSeat | undefined {
  return heldSeats.peek().find((held) => held.gameId === gameId && held.seat === seat);
}

export function guestSeats(): HeldSeat[] {
  return heldSeats.value.filter(({ asGuest }) => asGuest);
}

export function holdSeat(seat: HeldSeat): void {
  if (findSeat(seat.gameId, seat.seat)) return;
  heldSeats.value = [{ ...seat, asGuest: !player.peek() }, ...heldSeats.peek()]
    .sort((a, b) => b.since - a.since)
    .slice(0, MAX_SEATS);
}

export function holdSeats(gameId: string, accesses: SeatAccess[], since: number): void {
  const invites = Object.fromEntries(
    accesses.flatMap(({ seat, access }) => (access.case === "invite" ? [[seat, access.value]] : [])),
  );
  for (const { seat, access } of accesses) {
    if (access.case === "token") holdSeat({ gameId, seat, token: access.value, since, invites });
  }
}

/** What stops the games of bots alone that this browser created. Newest first. */
const cancelTokens = stored<{ gameId: string; token: string }[]>("cancelTokens", []);

export function holdCancelToken(gameId: string, token: string): void {
  if (token) cancelTokens.value = [{ gameId, token }, ...cancelTokens.peek()].slice(0, MAX_SEATS);
}

export function cancelTokenOf(gameId: string): string | undefined {
  return cancelTokens.value.find((held) => held.gameId === gameId)?.token;
}
