import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { AccountService } from "@pb/account_service";
import { ChallengeService } from "@pb/challenge_service";
import { DeckService } from "@pb/deck_service";
import { DeckToolService } from "@pb/deck_tool_service";
import { GameService, type ListGamesRequest } from "@pb/game_service";
import { LadderService } from "@pb/ladder_service";
import { PlayerService } from "@pb/player_service";
import { ProfileService } from "@pb/profile_service";
import { ReviewService } from "@pb/review_service";
import { SeatService } from "@pb/seat_service";
import { TournamentService } from "@pb/tournament_service";
import { language } from "../language";
import { hasReason } from "./errors";
import { bannedKey, player, refusedKey } from "./identity";
import { IN_TIME } from "./retry";

/** Sends the player's key. A key that this server does not know or has banned is set aside, and the call is made as a guest. */
const withKey: Interceptor = (next) => async (request) => {
  const key = player.peek()?.key;
  if (!key || request.header.has("authorization")) return next(request);
  request.header.set("authorization", `Bearer ${key}`);
  try {
    return await next(request);
  } catch (error) {
    if (hasReason(error, "BANNED")) bannedKey.value = key;
    else if (ConnectError.from(error).code !== Code.Unauthenticated) throw error;
    refusedKey.value = key;
    if (request.stream) throw error;
    request.header.delete("authorization");
    return next(request);
  }
};

/** The browser would send its own languages, and not the one chosen on the page. */
const withLanguage: Interceptor = (next) => (request) => {
  request.header.set("accept-language", language.peek());
  return next(request);
};

let skewMs = 0;

/** The server's time, by which deadlines are set, also on a device whose own clock is wrong. */
export function serverNow(): number {
  return Date.now() + skewMs;
}

const withClock: Interceptor = (next) => async (request) => {
  const sent = Date.now();
  const response = await next(request);
  const date = Date.parse(response.header.get("date") ?? "");
  // The header is cut to whole seconds, and was written at some time during the call. That bounds the skew, and
  // each answer moves it only as far as it must.
  if (date) skewMs = Math.min(Math.max(skewMs, date - Date.now()), date + 1000 - sent);
  return response;
};

const transport = createGrpcWebTransport({
  baseUrl: location.origin,
  interceptors: [withKey, withLanguage, withClock],
});

export const gameApi = createClient(GameService, transport);
export const deckApi = createClient(DeckService, transport);
export const deckToolApi = createClient(DeckToolService, transport);
export const ladderApi = createClient(LadderService, transport);
export const playerApi = createClient(PlayerService, transport);
export const accountApi = createClient(AccountService, transport);
export const challengeApi = createClient(ChallengeService, transport);
export const profileApi = createClient(ProfileService, transport);
export const reviewApi = createClient(ReviewService, transport);
export const seatApi = createClient(SeatService, transport);
export const tournamentApi = createClient(TournamentService, transport);

/** Reads a list to its end, or until it has `enough`. A page may be short or empty: only an empty token ends a list. */
export async function allPages<Page extends { nextPageToken: string }>(
  fetchPage: (pageToken: string) => Promise<Page>,
  enough: (pages: Page[]) => boolean = () => false,
): Promise<Page[]> {
  const pages: Page[] = [];
  let token = "";
  do {
    const page = await fetchPage(token);
    pages.push(page);
    token = page.nextPageToken;
  } while (token && !enough(pages));
  return pages;
}

/** The most games that one call lists or takes. */
const GAMES_A_CALL = 200;

export async function newestGames(
  count: number,
  filter: Partial<Pick<ListGamesRequest, "spectate" | "statuses" | "withKept">>,
) {
  const pages = await allPages(
    (pageToken) => gameApi.listGames({ ...filter, pageSize: Math.min(count, GAMES_A_CALL), pageToken }, IN_TIME),
    (read) => read.flatMap((page) => page.games).length >= count,
  );
  return pages.flatMap((page) => page.games).slice(0, count);
}

export function inBatches<T>(games: T[]): T[][] {
  const length = Math.ceil(games.length / GAMES_A_CALL);
  return Array.from({ length }, (_, at) => games.slice(at * GAMES_A_CALL, (at + 1) * GAMES_A_CALL));
}
