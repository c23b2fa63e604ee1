import { effect, untracked } from "@preact/signals";
import { stored } from "../stored";
import { inBatches, seatApi } from "./client";
import { player } from "./identity";
import { resending } from "./retry";
import { guestSecrets, markAsKept } from "./seats";

/** Has the server remember this browser's guest games under the player's key. */
export async function keepGuestGames(): Promise<void> {
  for (const games of inBatches(guestSecrets())) {
    await resending((options) => seatApi.keepGames({ games }, options));
    markAsKept(games.map(({ token }) => token));
  }
}

/** The id of a player who took their name here, until their games are kept. It outlives a reload. */
export const newcomer = stored("newcomer", "");

effect(() => {
  if (newcomer.value !== player.value?.id) return;
  // After a refusal the start page still offers to keep them, and says why it cannot.
  void untracked(keepGuestGames)
    .catch(() => {})
    .then(() => (newcomer.value = ""));
});
