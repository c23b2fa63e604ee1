import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { DeckService } from "@pb/deck_service";
import { GameService } from "@pb/game_service";
import { LadderService } from "@pb/ladder_service";
import { PlayerService } from "@pb/player_service";
import { player, refusedKey } from "./identity";

/** Sends the player's key. A key that this server does not know is set aside, and the call is made as a guest. */
const withKey: Interceptor = (next) => async (request) => {
  const key = player.peek()?.key;
  if (!key || request.header.has("authorization")) return next(request);
  request.header.set("authorization", `Bearer ${key}`);
  try {
    return await next(request);
  } catch (error) {
    if (ConnectError.from(error).code !== Code.Unauthenticated) throw error;
    refusedKey.value = key;
    if (request.stream) throw error;
    request.header.delete("authorization");
    return next(request);
  }
};

let skewMs = 0;

/** The server's time, by which deadlines are set, also on a device whose own clock is wrong. */
export function serverNow(): number {
  return Date.now() + skewMs;
}

const withClock: Interceptor = (next) => async (request) => {
  const response = await next(request);
  // The header is cut to whole seconds, so a small difference means nothing.
  const skew = Date.parse(response.header.get("date") ?? "") + 500 - Date.now();
  skewMs = Math.abs(skew) > 2000 ? skew : 0;
  return response;
};

const transport = createGrpcWebTransport({ baseUrl: location.origin, interceptors: [withKey, withClock] });

export const gameApi = createClient(GameService, transport);
export const deckApi = createClient(DeckService, transport);
export const ladderApi = createClient(LadderService, transport);
export const playerApi = createClient(PlayerService, transport);

/** `crypto.randomUUID` is missing on plain HTTP, as when a phone plays over the home network. */
export function requestId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function allPages<Page extends { nextPageToken: string }>(
  fetchPage: (pageToken: string) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let token = "";
  do {
    const page = await fetchPage(token);
    pages.push(page);
    token = page.nextPageToken;
  } while (token);
  return pages;
}
