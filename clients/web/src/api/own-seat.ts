import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { gameApi } from "./client";
import { hasCode } from "./errors";
import { player } from "./identity";
import { IN_TIME } from "./retry";
import { findSeat, type HeldSeat, holdSeat, seatsOf } from "./seats";

/** The seats that the player's key has in a game, each with whether a bot sits there. */
async function listedSeats(gameId: string) {
  if (!gameId || !player.peek()) return [];
  try {
    const [game] = (await gameApi.listGames({ gameId, withKept: true }, IN_TIME)).games;
    if (!game) return [];
    const seats = seatsOf(gameId, game.access, game.createTime ? timestampMs(game.createTime) : 0);
    return seats.map((own) => ({ own, isBot: game.seats[own.seat]?.bot }));
  } catch (error) {
    if (hasCode(error, Code.NotFound, Code.Unauthenticated)) return [];
    throw error;
  }
}

/** The user's seat in a game, whether this browser holds it or their key does: `seat` if it is theirs, or else any. */
export async function ownSeat(gameId: string, seat?: number): Promise<HeldSeat | undefined> {
  const held = findSeat(gameId, seat);
  if (held) return held;
  const listed = await listedSeats(gameId);
  const named = listed.find(({ own }) => own.seat === seat)?.own;
  // A bot's author may be signed in with its key, and only want to watch.
  const found = named ?? findSeat(gameId) ?? listed.find(({ isBot }) => !isBot)?.own;
  if (found) holdSeat(found);
  return found;
}
