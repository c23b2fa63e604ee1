import { Code, ConnectError } from "@connectrpc/connect";
import type { View } from "@pb/game";
import { gameApi } from "../api/client";
import { heeding, retrying } from "../api/retry";
import type { Step } from "../games/game";

export interface Access {
  gameId: string;
  token: string;
}

/** Gives every step once and in order, from the set-up to the result, through any number of outages. */
export async function follow({ gameId, token }: Access, onStep: (step: Step) => void, left: AbortSignal) {
  let last: View | undefined;
  await retrying(async (connected) => {
    const request = { gameId, token, afterVersion: last?.version };
    for await (const { events, view } of heeding((signal) => gameApi.watchGame(request, { signal }), left)) {
      connected();
      if (!view || (last && view.version <= last.version)) continue;
      last = view;
      onStep({ events, view });
    }
    if (!last?.result) throw new ConnectError("the stream ended before the game", Code.Unavailable);
  }, left);
}
