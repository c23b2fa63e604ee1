import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { type Challenge, ChallengeService, type OpenInboxRequestSchema } from "@pb/challenge_service";
import { DeckService } from "@pb/deck_service";
import { GameService } from "@pb/game_service";
import { ModelService } from "@pb/model_service";
import { PlayerService } from "@pb/player_service";
import { TournamentService } from "@pb/tournament_service";
import type { Server } from "./server";

/** Registers a bot, and gives the calls that it makes with its key. */
export async function registerBot(server: Server, name: string) {
  let key = "";
  const withKey: Interceptor = (next) => (request) => {
    if (key) request.header.set("authorization", `Bearer ${key}`);
    return next(request);
  };
  const transport = createGrpcWebTransport({ baseUrl: server.url, interceptors: [withKey] });
  const made = await createClient(PlayerService, transport).register({ name, bot: true });
  key = made.key;
  return {
    playerId: made.playerId,
    challenges: createClient(ChallengeService, transport),
    decks: createClient(DeckService, transport),
    games: createClient(GameService, transport),
    models: createClient(ModelService, transport),
    tournaments: createClient(TournamentService, transport),
  };
}

/** Keeps a bot online until it is stopped or its server ends. It never moves, and answers as the test tells it to. */
export async function onlineBot(server: Server, name: string, inbox: MessageInitShape<typeof OpenInboxRequestSchema>) {
  const bot = await registerBot(server, name);
  const stopped = new AbortController();
  const items = bot.challenges.openInbox(inbox, { signal: stopped.signal })[Symbol.asyncIterator]();
  while ((await items.next()).value.item.case !== "ready");

  async function nextChallenge(): Promise<Challenge> {
    for (;;) {
      const { item } = (await items.next()).value;
      if (item.case === "challenge" && item.value.toAnswer) return item.value;
    }
  }
  async function accept(): Promise<Challenge> {
    const challenge = await nextChallenge();
    await bot.challenges.acceptChallenge({ challengeId: challenge.id });
    return challenge;
  }
  return { ...bot, nextChallenge, accept, stop: () => stopped.abort() };
}
