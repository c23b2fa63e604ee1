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
  /** It was taken without a key and has not been kept, so no key brings it back. */
  asGuest?: boolean;
  /** Its game is known to have ended. */
  isOver?: boolean;
}

/** Of finished games. */
export const MAX_SEATS = 200;
const MAX_UNFINISHED_SEATS = 2000;

/** Newest first. */
export const heldSeats = stored<HeldSeat[]>("seats", []);

/** What stops the games of bots alone that this browser created. Newest first. */
export const cancelTokens = stored<Pick<HeldSeat, "gameId" | "token" | "asGuest">[]>("cancelTokens", []);

/** Without `seat`, any that is held in the game. */
export function findSeat(gameId: string, seat?: number): HeldSeat | undefined {
  return heldSeats.peek().find((held) => held.gameId === gameId && held.seat === (seat ?? held.seat));
}

/** However many games end, they push out no unfinished one. */
function trimmed(seats: HeldSeat[]): HeldSeat[] {
  let [over, unfinished] = [0, 0];
  return seats.filter(({ isOver }) => (isOver ? ++over <= MAX_SEATS : ++unfinished <= MAX_UNFINISHED_SEATS));
}

export function holdSeat(seat: HeldSeat): void {
  if (findSeat(seat.gameId, seat.seat)) return;
  const seats = [{ ...seat, asGuest: !player.peek() }, ...heldSeats.peek()];
  heldSeats.value = trimmed(seats.sort((a, b) => b.since - a.since));
}

export function seatsOf(gameId: string, accesses: SeatAccess[], since: number): HeldSeat[] {
  const invites = Object.fromEntries(
    accesses.flatMap(({ seat, access }) => (access.case === "invite" ? [[seat, access.value]] : [])),
  );
  return accesses.flatMap(({ seat, access }) =>
    access.case === "token" ? [{ gameId, seat, token: access.value, since, invites }] : [],
  );
}

export function holdSeats(gameId: string, accesses: SeatAccess[], since: number): void {
  seatsOf(gameId, accesses, since).forEach(holdSeat);
}

export function markAsOver(gameIds: string[]): void {
  const ids = new Set(gameIds);
  const isNews = ({ gameId, isOver }: HeldSeat) => !isOver && ids.has(gameId);
  if (!heldSeats.peek().some(isNews)) return;
  heldSeats.value = trimmed(heldSeats.peek().map((held) => (isNews(held) ? { ...held, isOver: true } : held)));
}

export function holdCancelToken(gameId: string, token: string): void {
  if (!token) return;
  cancelTokens.value = [{ gameId, token, asGuest: !player.peek() }, ...cancelTokens.peek()].slice(0, MAX_SEATS);
}

export function cancelTokenOf(gameId: string): string | undefined {
  return cancelTokens.value.find((held) => held.gameId === gameId)?.token;
}

export function guestSeats(): HeldSeat[] {
  return heldSeats.value.filter(({ asGuest }) => asGuest);
}

/** The tokens and invites that no key brings back. A seat's token follows its invites, so that it is kept last. */
export function guestSecrets(): { gameId: string; token: string }[] {
  const held: Pick<HeldSeat, "gameId" | "token" | "invites">[] = [
    ...guestSeats(),
    ...cancelTokens.value.filter(({ asGuest }) => asGuest),
  ];
  return held.flatMap(({ gameId, token, invites = {} }) =>
    [...Object.values(invites), token].map((secret) => ({ gameId, token: secret })),
  );
}

export function markAsKept(tokens: string[]): void {
  const mark = <Held extends { token: string }>(held: Held) =>
    tokens.includes(held.token) ? { ...held, asGuest: false } : held;
  heldSeats.value = heldSeats.peek().map(mark);
  cancelTokens.value = cancelTokens.peek().map(mark);
}
