import { Code, ConnectError } from "@connectrpc/connect";
import type { View } from "@pb/game";
import { gameApi } from "../api/client";
import { heeding, IN_TIME, retrying } from "../api/retry";
import type { Step } from "../games/game";

export interface Access {
  gameId: string;
  token: string;
}

export interface Follower {
  onStep: (step: Step) => void;
  /** The stream has broken, and is being opened again. */
  onOutage: () => void;
  /** The game as it is now. An outage moves deadlines without making a step. */
  onPresent: (view: View) => void;
}

/** How far a game has been followed. It is empty before the first step. */
export interface Cursor {
  last?: View;
  stamp?: number;
}

/** The steps from the set-up to `version` at least, in the language that is chosen now. */
export function stepsUpTo(version: number, access: Access, left: AbortSignal): Promise<Step[]> {
  return retrying(async () => {
    const steps: Step[] = [];
    for await (const { events, view } of heeding((signal) => gameApi.watchGame(access, { signal }), left)) {
      if (view) steps.push({ events, view });
      if (view && view.version >= version) break;
    }
    return steps;
  }, left);
}

/** Gives every step after `cursor` once and in order, up to the result, through any number of outages. */
export async function follow(access: Access, cursor: Cursor, follower: Follower, left: AbortSignal) {
  let isResumed = cursor.last !== undefined;
  const lookAgain = async () => {
    const { view } = await gameApi.getView(access, IN_TIME);
    if (view && !left.aborted) follower.onPresent(view);
  };
  const watch = async (connected: () => void) => {
    // A resumed stream says nothing until the next step or heartbeat.
    if (isResumed) await lookAgain().then(connected);
    const request = { ...access, afterVersion: cursor.last?.version, afterStamp: cursor.stamp, withStamps: true };
    for await (const { events, view, stamp } of heeding((signal) => gameApi.watchGame(request, { signal }), left)) {
      left.throwIfAborted();
      // The stream outlives an outage of the database alone.
      if (!view && cursor.last?.seats.some(({ deadline }) => deadline)) await lookAgain();
      if (!view || (cursor.last && view.version <= cursor.last.version)) continue;
      [cursor.last, cursor.stamp] = [view, stamp];
      follower.onStep({ events, view });
    }
    if (!cursor.last?.result) throw new ConnectError("the stream ended before the game", Code.Unavailable);
  };
  await retrying(
    (connected) =>
      watch(connected).catch((error: unknown) => {
        isResumed = true;
        follower.onOutage();
        throw error;
      }),
    left,
  );
}
