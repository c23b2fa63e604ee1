import { computed, signal } from "@preact/signals";
import { stored } from "../stored";

export interface Player {
  id: string;
  name: string;
  key: string;
  /** The player has not yet said that they have kept it. */
  keyIsNew?: boolean;
}

export const savedPlayer = stored<Player | null>("player", null);

/** A refused key stays in storage: it works again if the server goes back to the database that knew it. */
export const refusedKey = signal("");

/** It is refused too, until the page is loaded again. */
export const bannedKey = signal("");

export const player = computed(() => (savedPlayer.value?.key === refusedKey.value ? null : savedPlayer.value));
