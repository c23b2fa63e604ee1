import assert from "node:assert/strict";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { DuelPhase, DuelVerb, type DuelView } from "@pb/duel";
import { GameKind, type View } from "@pb/game";
import { type CreateGameRequest, type CreateGameRequestSchema, GameService } from "@pb/game_service";
import type { Page } from "playwright-core";
import { type Move, moveOf, type Subject, subjectOf } from "../src/games/duel/offers";
import type { Hall } from "./browser";

/** Is called while the page shows what `name` says. */
export type Look = (name: string) => Promise<unknown>;

type Setup = Exclude<MessageInitShape<typeof CreateGameRequestSchema>, CreateGameRequest>;

const CLOCK = { perDecision: { seconds: 600n }, reserve: { seconds: 600n } };
const BOT = { occupant: { case: "bot", value: "random" } } as const;
const bots = (count: number) => Array<typeof BOT>(count).fill(BOT);

const gamesOf = (hall: Hall) => createClient(GameService, createGrpcWebTransport({ baseUrl: hall.server.url }));

/** A game with a fixed deal, whose first seat the page shows. The test moves through the API, which is quicker. */
async function sit(hall: Hall, page: Page, setup: Setup) {
  const games = gamesOf(hall);
  const { gameId, seats } = await games.createGame({ clock: CLOCK, seed: 1n, ...setup });
  const token = seats[0]?.access.value;
  const held = JSON.stringify([{ gameId, seat: 0, token, since: 0 }]);
  await page.evaluate((held) => localStorage.setItem("cardhall.v1.seats", held), held);
  await page.goto(`${hall.server.url}#/game/${gameId}/0`);
  await page.reload();
  return {
    /** The next decision, or the end. */
    async next(): Promise<View> {
      const { view } = await games.getView({ gameId, token, wait: true });
      return view?.decision || view?.result ? view : this.next();
    },
    shown: ({ version }: View) =>
      page.waitForFunction(
        (version) => Number(document.querySelector<HTMLElement>(".room:has(.asking)")?.dataset.version) >= version,
        version,
      ),
    async take({ decision }: View, value: number) {
      const request = { gameId, token, decisionId: decision?.id, choice: { case: "index" as const, value } };
      // The page passes some questions by itself.
      await games.submitAction(request).catch((error: unknown) => {
        if (ConnectError.from(error).code !== Code.Aborted) throw error;
      });
    },
  };
}

/** It has 22 kinds of fighter to search for, most of them cheap, so that the table fills. */
const CROWD = {
  firstEnergy: "CH1-E00",
  cards: [
    ..."N01 N03 N09 N14 E02 E08 D15 D16".split(" ").map((id) => ({ name: `CH1-${id}`, count: 3 })),
    ..."N02 N04 N05 N06 N07 N08 N13 N15 D01 D02 D03 D04 D05 D06 D07 D08 D09 E01 E03 E04 E05"
      .split(" ")
      .map((id) => ({ name: `CH1-${id}`, count: 1 })),
  ],
};

/** What the player likes to do, best first. They never attack, so the duel goes on. */
const LIKINGS: Move["case"][] = ["chooseCard", "play", "retreat", "guard", "endTurn"];

const DUEL_KINDS = [
  ...["mulligan", "janken", "order", "retreat", "x_skill", "main", "payment", "payment from many", "rise"],
  ...[
    "useAbility",
    "attack",
    "guard",
    "destroyed",
    "adjust",
    "confirm",
    "discard",
    "search",
    "long search",
    "recover",
    "finished",
  ],
];

function kindOfQuestion({ phase, prompt }: DuelView, moves: Move[]): string {
  if (prompt?.verb === DuelVerb.SEARCH && moves.length > 15) return "long search";
  return `${phase === DuelPhase.CHOOSE ? DuelVerb[prompt?.verb ?? 0] : DuelPhase[phase]}`.toLowerCase();
}

function kindOfPick(move: Move, moves: Move[], table: DuelView): string {
  if (table.phase !== DuelPhase.MAIN) return "card picked";
  if (move.case !== "play") return `${move.case}`;
  const sources = moves.flatMap((way) =>
    way.case === "play" && subjectOf(way) === subjectOf(move) ? way.value.pay : [],
  );
  return move.value.onto ? "rise" : new Set(sources).size > 4 ? "payment from many" : "payment";
}

function pickUp(page: Page, subject: Subject): Promise<void> {
  const places = [`card-${subject}`, `hand-${subject}-0`, `tray-${subject}`];
  return page
    .locator(places.map((place) => `.offered[data-place="${place}"]`).join())
    .last()
    .click();
}

/** Shows each kind of question of the duel, and each kind of half-made move. */
export async function duelDecisions(hall: Hall, page: Page, look: Look): Promise<void> {
  const seen = new Set<string>();
  const isNew = (kind: string) => seen.size < seen.add(kind).size;
  const unseen = () => DUEL_KINDS.filter((kind) => !seen.has(kind));
  const deck = { deck: { case: "list" as const, value: CROWD } };

  // These two deals bring up every kind between them.
  for (const seed of [68n, 7n]) {
    const table = await sit(hall, page, { kind: GameKind.DUEL, seats: [{ deck }, { ...BOT, deck }], seed });
    for (let view = await table.next(); view.table.case === "duel" && unseen().length > 0; view = await table.next()) {
      const duel = view.table.value;
      const moves = view.decision?.legalActions.flatMap(({ action }) => moveOf(action) ?? []) ?? [];
      if (moves.length !== 1 && isNew(kindOfQuestion(duel, moves))) {
        await table.shown(view);
        await look(kindOfQuestion(duel, moves));
      }
      if (view.result) break;
      for (const move of moves.length > 1 && duel.phase !== DuelPhase.DESTROYED ? moves : []) {
        const [subject, kind] = [subjectOf(move), kindOfPick(move, moves, duel)];
        if (subject === undefined || !isNew(kind)) continue;
        await table.shown(view);
        await pickUp(page, subject);
        await look(kind);
        if (move.case === "attack") {
          await page.locator(".target").first().click();
          await look("attack aimed");
        }
        await page.locator(".never-mind").click();
      }
      const liked = LIKINGS.map((liking) => moves.findIndex((move) => move.case === liking));
      await table.take(view, liked.find((index) => index >= 0) ?? 0);
    }
  }
  assert.deepEqual(unseen(), [], "each kind of decision comes up");
}

/** Guesses 0 each time, so the deck runs out and each hand comes to six cards. */
export async function algolikeDecisions(hall: Hall, page: Page, look: Look): Promise<void> {
  const table = await sit(hall, page, { kind: GameKind.ALGOLIKE, seats: [{}, BOT] });
  const guess = async (name: string) => {
    await look(`${name}target`);
    await page.locator(".far .offered").first().click();
    await look(`${name}number`);
  };
  let view = await table.next();
  await table.shown(view);
  await guess("");
  for (; view.table.case === "algolike" && view.table.value.cardDrawn; view = await table.next()) {
    await table.take(view, 0);
  }
  await table.shown(view);
  await look("stake");
  await page.locator(".offered").first().click();
  await guess("staked ");
}

export async function birdheadDecisions(hall: Hall, page: Page, look: Look): Promise<void> {
  const table = await sit(hall, page, { kind: GameKind.BIRDHEAD, seats: [{}, ...bots(3)] });
  for (const name of ["follow", "lead"]) {
    let view = await table.next();
    while (view.table.case === "birdhead" && view.table.value.toMatch.length > 0 !== (name === "follow")) {
      await table.take(view, 0);
      view = await table.next();
    }
    await table.shown(view);
    await look(name);
    await page.locator(".bird-hand .offered").last().click();
    await look(`${name} picked`);
  }
}

/** Oh Hell with its longest hand, and with its most seats. The hall must run that game's binary. */
export async function layoutDecisions(hall: Hall, page: Page, look: Look): Promise<void> {
  const kind = (await gamesOf(hall).listGameKinds({})).kinds.find(({ name }) => name === "oh-hell")?.kind;
  for (const [seats, tricks] of [
    [3, 17],
    [7, 7],
  ] as const) {
    const table = await sit(hall, page, { kind, seats: [{}, ...bots(seats - 1)], options: { tricks } });
    for (const name of ["bid", "lead", "follow"]) {
      const view = await table.next();
      await table.shown(view);
      await look(`${name} at ${seats} seats`);
      await table.take(view, 0);
    }
  }
}
