// A whole bot in TypeScript. Once: `npm ci && npm run generate`. Then: `npx tsx bot.ts birdhead`.

import { randomInt } from "node:crypto";

import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";

import { GameService } from "./gen/cardhall/v1/game_service_pb.js";

const { CARDHALL_SERVER = "127.0.0.1:50051", CARDHALL_GAME_ID, CARDHALL_TOKEN } = process.env;
const games = createClient(GameService, createGrpcTransport({ baseUrl: `http://${CARDHALL_SERVER}` }));

/** `cardhall arena` hands out a seat. Otherwise takes seat 0 against `random`. */
async function takeSeat(name: string): Promise<{ gameId: string; token: string }> {
  if (CARDHALL_GAME_ID && CARDHALL_TOKEN) return { gameId: CARDHALL_GAME_ID, token: CARDHALL_TOKEN };
  const info = (await games.listGameKinds({})).kinds.find((kind) => kind.name === name);
  if (!info) throw new Error("there is no such game");
  const random = { occupant: { case: "bot", value: "random" } } as const;
  const seats = Array.from({ length: info.usualSeats }, (_, seat) => (seat === 0 ? {} : random));
  const game = await games.createGame({ kind: info.kind, seats });
  return { gameId: game.gameId, token: game.seats[0].access.value ?? "" };
}

const seat = await takeSeat(process.argv[2] ?? "birdhead");
let { view } = await games.getView({ ...seat, wait: true });
while (!view?.result) {
  if (view?.decision) {
    // Your bot's thinking goes here.
    const choice = { case: "index", value: randomInt(view.decision.legalActions.length) } as const;
    ({ view } = await games.submitAction({ ...seat, decisionId: view.decision.id, choice, wait: true }));
  } else {
    ({ view } = await games.getView({ ...seat, wait: true }));
  }
}
console.log(`seat ${view.seat} finished in place ${view.result.places[view.seat ?? 0]}`);
