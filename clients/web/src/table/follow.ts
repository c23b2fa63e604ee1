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

/** Gives every step once and in order, from the set-up to the result, through any number of outages. */
export async function follow(access: Access, follower: Follower, left: AbortSignal) {
  let last: View | undefined;
  let afterStamp: number | undefined;
  let isResumed = false;
  const lookAgain = async () => {
    const { view } = await gameApi.getView(access, IN_TIME);
    if (view && !left.aborted) follower.onPresent(view);
  };
  const watch = async (connected: () => void) => {
    // A resumed stream says nothing until the next step or heartbeat.
    if (isResumed) await lookAgain().then(connected);
    const request = { ...access, afterVersion: last?.version, afterStamp, withStamps: true };
    for await (const { events, view, stamp } of heeding((signal) => gameApi.watchGame(request, { signal }), left)) {
      // The stream outlives an outage of the database alone.
      if (!view && last?.seats.some(({ deadline }) => deadline)) await lookAgain();
      if (!view || (last && view.version <= last.version)) continue;
      [last, afterStamp] = [view, stamp];
      follower.onStep({ events, view });
    }
    if (!last?.result) throw new ConnectError("the stream ended before the game", Code.Unavailable);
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
