import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { Janken } from "@pb/duel";
import { GameKind } from "@pb/game";
import { GameService } from "@pb/game_service";
import type { Page } from "playwright-core";
import { type Move, moveOf } from "../src/games/duel/offers";
import { useHall } from "./browser";
import { button } from "./player";

const hall = useHall();

const card = (name: string, card_type: string, fields: object) => ({
  ...{ id: name, name, card_type, pictures_path: "" },
  ...fields,
});
const fighter = (name: string, fields: object) => card(name, "fighter", { power: 1000, ...fields });
const haste = { abilities: [{ when: "summoned", do: [{ grant: "haste" }] }] };
const RAIDERS = Array.from({ length: 14 }, (_, at) => fighter(`Raider ${at}`, haste));
const KIT = [
  card("Coin", "tactics", { energy: 4, tags: "kit" }),
  fighter("Cub", { energy: 2, tags: "kit" }),
  fighter("Wolf", {
    ...{ energy: 5, power: 3000, tags: "kit", skills: "guard", rising_from: "Cub" },
    abilities: [{ when: "summoned", optional: true, do: [{ discard: 1 }] }],
  }),
];
const WELL = card("Well", "first_energy", {
  energy: 4,
  abilities: [{ when: "main", do: [{ search: { tag: "kit", count: 5 } }] }],
});

/** The opponent throws scissors, summons one fighter, and attacks with it. */
function isRaid(move: Move | undefined, hasSummoned: boolean): boolean {
  if (move?.case === "mulligan") return !move.value;
  if (move?.case === "janken") return move.value === Janken.SCISSORS;
  return move?.case === (hasSummoned ? "attack" : "play");
}

/** A duel in which the page, at seat 0, can fetch the cards that it needs. `raid` plays seat 1 up to its attack. */
async function stagedDuel(well = WELL): Promise<{ page: Page; raid: Promise<void> }> {
  const file = join(hall.server.folder, "cards.json");
  writeFileSync(file, JSON.stringify([...RAIDERS, ...KIT, well]));
  await hall.server.restart(["--cards", file]);

  const games = createClient(GameService, createGrpcWebTransport({ baseUrl: hall.server.url }));
  const seats = [[...RAIDERS, ...KIT], RAIDERS].map((cards) => {
    const value = { firstEnergy: WELL.name, cards: cards.map(({ name }) => ({ name, count: 3 })) };
    return { deck: { deck: { case: "list" as const, value } } };
  });
  const created = await games.createGame({ kind: GameKind.DUEL, seats, seed: 1n });
  const { gameId } = created;
  const [own, token] = created.seats.map(({ access }) => access.value);

  const page = await hall.visit();
  const held = JSON.stringify([{ gameId, seat: 0, token: own, since: 0 }]);
  await page.evaluate((held) => localStorage.setItem("cardhall.v1.seats", held), held);
  await page.goto(`${hall.server.url}#/game/${gameId}/0`);
  await page.reload();

  const raid = async (last?: Move): Promise<void> => {
    const { decision } = (await games.getView({ gameId, token, wait: true })).view ?? {};
    if (!decision) return raid(last);
    const moves = decision.legalActions.map(({ action }) => moveOf(action));
    const value = moves.findIndex((move) => isRaid(move, last?.case === "play"));
    await games.submitAction({ gameId, token, decisionId: decision.id, choice: { case: "index", value } });
    if (moves[value]?.case !== "attack") await raid(moves[value]);
  };
  return { page, raid: raid() };
}

function hands(page: Page) {
  const press = async (...names: string[]) => {
    for (const name of names) await button(page, name).click();
  };
  /** Waits for the question, and picks up a card that it offers. */
  const pick = async (question: string, place: string, name: string) => {
    await page.locator(".question", { hasText: question }).waitFor();
    await page
      .locator(`${place} .offered`, { hasText: new RegExp(`^${name}`) })
      .last()
      .click();
  };
  return { press, pick };
}

test("a search, an adjustment, a rise, an optional ability and a guard are each asked and answered", async () => {
  const { page, raid } = await stagedDuel();
  const { press, pick } = hands(page);
  await press("Keep", "Rock", "Go first");

  await pick("Main phase", ".zone.s", "Well");
  await press("Use the ability");
  for (const [at, name] of ["Cub", "Wolf", "Coin", "Coin"].entries()) {
    await pick(`to take from your deck (${5 - at} to go)`, ".tray", name);
    await press("Choose this card");
  }
  await page.getByText("to take from your deck.").waitFor();
  assert.equal(await page.locator(".duel-hand .offered").count(), 0, "copies in the hand are not offered");
  await press("Take none");

  await pick("Main phase", ".duel-hand", "Cub");
  await press("Summon");
  for (let coins = 0; coins < 2; coins += 1) {
    await pick("Main phase", ".duel-hand", "Coin");
    await press("Activate");
  }
  await pick("over its limit", ".zone.s", "Coin");
  await press("Never mind");
  await pick("over its limit", ".zone.s", "Coin");
  await press("Send it to the X zone");

  await pick("Main phase", ".duel-hand", "Wolf");
  assert.equal(await page.locator(".total").innerText(), "Paying 4 (cost 3)");
  await press("Summon", "Use it");
  await pick("to discard", ".duel-hand", "Raider");
  await press("Choose this card", "End turn");

  await raid;
  await pick("Tap a glowing fighter to guard", ".zone.f", "Wolf");
  await press("Guard");
  await page.getByRole("log").getByText("guarded with").waitFor();
  assert.match(
    await page.getByRole("log").innerText(),
    /You took 1 damage.*Coin.* by adjustment[^]*You summoned .*Wolf.* from .*Cub[^]*Raider.*graveyard[^]*guarded with .*Wolf/,
  );
});

test("an ability is paid for with energy, and its options are told in words, on a phone too", async () => {
  const own = { side: "own" };
  const one_of = [
    { draw: 1 },
    [
      { power: 500, until: "leaves", target: own },
      { grant: "unguardable", target: own },
    ],
  ];
  const abilities = [
    { when: "main", do: [{ search: { tag: "kit", count: 3 } }] },
    { when: "main", cost: [{ pay: 2 }], one_of },
  ];
  const { page, raid } = await stagedDuel(card("Well", "first_energy", { energy: 2, abilities }));
  const { press, pick } = hands(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await press("Keep", "Rock", "Go first");
  await pick("Main phase", ".zone.s", "Well");
  await press("Use the ability 1");
  for (const [at, name] of ["Cub", "Coin", "Coin"].entries()) {
    await pick(at < 2 ? `(${3 - at} to go)` : "from your deck.", ".tray", name);
    await press("Choose this card");
  }
  for (const [name, action] of [
    ["Cub", "Summon"],
    ["Coin", "Activate"],
    ["Coin", "Activate"],
  ] as const) {
    await pick("Main phase", ".duel-hand", name);
    await press(action);
  }

  await pick("Main phase", ".zone.s", "Well");
  await press("Use the ability");
  await pick("(2 energy to go)", ".zone.s", "Coin");
  await press("Choose this card");
  await page.getByText("Choose one effect of Well.").waitFor();
  await button(page, "(1) draw 1 card").waitFor();
  const option = page.getByRole("button", { name: /gets \+500 power.*cannot be guarded/ });
  const box = await option.boundingBox();
  assert.ok(box && box.x >= 0 && box.x + box.width <= 360, "the whole option is on the screen");
  await option.click();

  await page
    .locator(".zone.f")
    .getByRole("button", { name: /Cub.*power 1500.*cannot be guarded/ })
    .waitFor();
  await press("End turn");
  await raid;
});
