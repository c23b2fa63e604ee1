import { gameApi } from "../api/client";
import { hasReason } from "../api/errors";
import { player } from "../api/identity";
import { resending } from "../api/retry";
import { cancelTokenOf } from "../api/seats";
import { t } from "../language";
import { Button } from "../ui/controls";
import { useLoad, useTask } from "../ui/hooks";
import type { Pacer } from "./pacer";

/** Lets the creator of a game of bots alone stop it: by its token here, or by their key on any device. */
export function StopBots({ gameId, pacer }: { gameId: string; pacer: Pacer }) {
  const token = cancelTokenOf(gameId);
  const [busy, run] = useTask();
  const { value: isListed } = useLoad(
    async () => !token && player.peek() && (await gameApi.listGames({ gameId })).games.length > 0,
    [player.value],
  );
  const stop = async (left: AbortSignal) => {
    try {
      await resending((options) => gameApi.cancelGame({ gameId, token }, options), left);
    } catch (error) {
      // Bots play faster than the table shows them, and may have finished.
      if (!hasReason(error, "GAME_OVER")) throw error;
    }
    pacer.skipToEnd();
  };
  if (!token && !isListed) return null;
  return (
    <Button class="quiet" disabled={busy} onClick={() => run(stop)}>
      {t().table.stopTheGame}
    </Button>
  );
}
