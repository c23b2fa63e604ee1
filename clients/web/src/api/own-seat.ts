import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { gameApi } from "./client";
import { hasCode } from "./errors";
import { player } from "./identity";
import { IN_TIME } from "./retry";
import { findSeat, type HeldSeat, holdSeat, seatsOf } from "./seats";

/** The user's seat in a game, whether this browser holds it or their key does. Without `seat`, any of theirs. */
export async function ownSeat(gameId: string, seat?: number): Promise<HeldSeat | undefined> {
  const held = findSeat(gameId, seat);
  if (held || !gameId || !player.peek()) return held;
  try {
    const [game] = (await gameApi.listGames({ gameId, withKept: true }, IN_TIME)).games;
    if (!game) return undefined;
    // A bot's author may be signed in with its key, and only want to watch.
    const found = seatsOf(gameId, game.access, game.createTime ? timestampMs(game.createTime) : 0).find((own) =>
      seat === undefined ? !game.seats[own.seat]?.bot : own.seat === seat,
    );
    if (found) holdSeat(found);
    return found;
  } catch (error) {
    if (hasCode(error, Code.NotFound, Code.Unauthenticated)) return undefined;
    throw error;
  }
}
