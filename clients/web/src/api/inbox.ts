import { Code, ConnectError } from "@connectrpc/connect";
import type { OpenInboxResponse } from "@pb/challenge_service";
import { computed, effect, signal, untracked } from "@preact/signals";
import { awaitsNewKey } from "./account";
import { requestId } from "./attempts";
import { challengeApi } from "./client";
import { player } from "./identity";
import { heeding, retrying } from "./retry";
import { isInSight, shareStream } from "./tabs";

type Item = OpenInboxResponse["item"];

/** `token` is that of a guest's inbox, and empty for the player's own. */
type Listener = (item: Item, token: string) => void;

const listeners = new Set<Listener>();

/**
 * Every tab hears each `challenge`, `game` and `result`. All that is open comes again whenever the inbox is opened
 * again, so go by ids. Subscribe as your module loads, to hear the first opening.
 */
export function onInboxItem(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function deliver(item: Item, token = ""): void {
  for (const listener of listeners) listener(item, token);
}

const inboxId = requestId();

function read(token: string, onItem: (item: Item) => void, left: AbortSignal): Promise<never> {
  const request = { offer: {}, inboxId, token, withResults: true };
  return retrying(async (connected) => {
    for await (const { item } of heeding((signal) => challengeApi.openInbox(request, { signal }), left)) {
      connected();
      onItem(item);
    }
    throw new ConnectError("the inbox closed", Code.Unavailable);
  }, left);
}

// While a new key is on its way, the inbox would find the old one refused and make the player a guest.
const key = computed(() => (player.value && !awaitsNewKey() ? player.value.key : undefined));

effect(() => {
  if (!key.value) return;
  const name = `cardhall.v1.inbox.${player.peek()?.id}`;
  return untracked(() => shareStream<Item>(name, (pass, left) => read("", pass, left), deliver));
});

/** The token of the guest's seat in the game that has just ended in this tab, by which a rematch is offered. */
export const lastGuestSeat = signal("");

/** Forgotten tabs must not use up the browser's connections. */
const OUT_OF_SIGHT_MS = 120_000;

const isAround = signal(true);

effect(() => {
  if (isInSight.value) return void (isAround.value = true);
  const timer = setTimeout(() => (isAround.value = false), OUT_OF_SIGHT_MS);
  return () => clearTimeout(timer);
});

effect(() => {
  const token = lastGuestSeat.value;
  if (!token || !isAround.value) return;
  const left = new AbortController();
  // If it is refused, the others are told that this guest has gone.
  untracked(() => read(token, (item) => deliver(item, token), left.signal)).catch(() => {});
  return () => left.abort();
});
