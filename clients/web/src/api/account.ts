import { batch } from "@preact/signals";
import { forgetUser } from "../stored";
import { isUnanswered, requestId as newRequestId, withSameId } from "./attempts";
import { accountApi, playerApi } from "./client";
import { type Player, player, refusedKey, savedPlayer } from "./identity";
import { newcomer } from "./keep";
import { resending } from "./retry";
import { cancelTokens, guestSeats, heldSeats } from "./seats";

const bearing = (key: string) => ({ authorization: `Bearer ${key}` });

function become(next: Player): void {
  const last = savedPlayer.peek();
  batch(() => {
    if (!last) heldSeats.value = heldSeats.peek().map((held) => ({ ...held, asGuest: true }));
    // The last player's key was refused, so they never signed out.
    else if (last.id !== next.id) {
      heldSeats.value = guestSeats();
      cancelTokens.value = cancelTokens.peek().filter(({ asGuest }) => asGuest);
    }
    savedPlayer.value = next;
    refusedKey.value = "";
  });
}

export function register(name: string, secret: string, left: AbortSignal): Promise<void> {
  return withSameId(["register", name], async (requestId) => {
    const made = await resending((options) => playerApi.register({ name, secret, requestId }, options), left);
    become({ id: made.playerId, name, key: made.key, keyIsNew: true });
    newcomer.value = made.playerId;
  });
}

export async function signIn(key: string, left: AbortSignal): Promise<void> {
  const known = await resending((options) => playerApi.getPlayer({}, { ...options, headers: bearing(key) }), left);
  become({ id: known.playerId, name: known.name, key });
}

export async function rename(owner: Player, name: string, left: AbortSignal): Promise<void> {
  const [request, headers] = [{ name, requestId: newRequestId() }, bearing(owner.key)];
  const renamed = await resending((options) => accountApi.rename(request, { ...options, headers }), left);
  const saved = savedPlayer.peek();
  if (saved?.id === owner.id) savedPlayer.value = { ...saved, name: renamed.name };
}

/** Learns of a new name that another device or the operator has given, and of a ban. */
export async function refreshPlayer(): Promise<void> {
  const asked = player.peek();
  if (!asked || awaitsNewKey()) return;
  const { playerId, name } = await playerApi.getPlayer({});
  if (savedPlayer.peek() === asked && playerId === asked.id && name !== asked.name)
    savedPlayer.value = { ...asked, name };
}

const replacement = ({ id }: Player) => ["replace key", id];

/** It goes on whatever the player does next: once the old key is gone, only this answer opens the account. */
export function replaceKey(old: Player): Promise<void> {
  return withSameId(replacement(old), async (requestId) => {
    const headers = bearing(old.key);
    const { key } = await resending((options) => playerApi.replaceKey({ requestId }, { ...options, headers }));
    if (savedPlayer.peek()?.key === old.key) become({ ...old, key, keyIsNew: true });
  });
}

export function awaitsNewKey(): boolean {
  const saved = savedPlayer.peek();
  return saved !== null && isUnanswered(replacement(saved));
}

/** Fetches the new key that an earlier page asked for and never received. */
export async function finishReplacingKey(): Promise<void> {
  const saved = savedPlayer.peek();
  if (saved && awaitsNewKey()) await replaceKey(saved);
}

export function signOut(keepsGuestSeats: boolean): void {
  forgetUser(keepsGuestSeats ? { seats: guestSeats() } : {});
}
