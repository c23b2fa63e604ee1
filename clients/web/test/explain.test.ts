import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { Janken } from "@pb/duel";
import { GameKind } from "@pb/game";
import { GameService } from "@pb/game_service";
import type { Locator, Page } from "playwright-core";
import { type Move, moveOf } from "../src/games/duel/offers";
import { type Reader, testInBothLanguages, useHall } from "./browser";
import { button, logWith, setUp, start } from "./player";
import { OH_HELL } from "./server";

const hall = useHall();

/** A game for two guests. The page has seat 0, and `act` takes a seat's first legal action that is wanted. */
async function seated(kind: GameKind, device: Reader["device"] = {}, seats = [{}, {}]) {
  const games = createClient(GameService, createGrpcWebTransport({ baseUrl: hall.server.url }));
  const { gameId, seats: access } = await games.createGame({ kind, seats, seed: 1n });
  const tokens = access.map(({ access }) => access.value);
  const act = async (seat: number, isWanted: (move: Move | undefined) => boolean = () => true) => {
    const token = tokens[seat];
    const { decision } = (await games.getView({ gameId, token, wait: true })).view ?? {};
    const value = decision?.legalActions.findIndex(({ action }) => isWanted(moveOf(action))) ?? -1;
    await games.submitAction({ gameId, token, decisionId: decision?.id, choice: { case: "index", value } });
  };
  const page = await hall.visit(device);
  const held = JSON.stringify([{ gameId, seat: 0, token: tokens[0], since: 0 }]);
  await page.evaluate((held) => localStorage.setItem("cardhall.v1.seats", held), held);
  await page.goto(`${hall.server.url}#/game/${gameId}/0`);
  await page.reload();
  return { page, act };
}

async function says(page: Page, pressed: Locator, words: string): Promise<void> {
  await (page.viewportSize()?.width === 390 ? pressed.tap() : pressed.click());
  await page.locator(".explanation", { hasText: words }).waitFor();
  const box = await page.locator(".explanation").boundingBox();
  assert.ok(box && box.x >= 0 && box.y >= 0 && box.x + box.width <= (page.viewportSize()?.width ?? 0));
}

const card = (name: string, card_type: string, fields: object) => ({
  ...{ id: name, name, card_type, pictures_path: "" },
  ...fields,
});
const KIT = [
  card("Coin", "tactics", { energy: 8, tags: "kit", abilities: [{ when: "activated", do: [{ destroy: {} }] }] }),
  card("Cub", "fighter", { energy: 1, power: 1000, tags: "kit" }),
  card("Dud", "tactics", { energy: 1, tags: "kit" }),
];
const WHALES = Array.from({ length: 14 }, (_, at) => card(`Whale ${at}`, "fighter", { energy: 9, tags: "魚介" }));
const WELL = card("Well", "first_energy", {
  energy: 2,
  abilities: [
    { when: "main", do: [{ search: { tag: "kit", count: 3 } }, { damage: 5, side: "own" }] },
    { when: "x_skill", cost: [{ flip: 6 }], do: [{ draw: 1 }] },
  ],
});

testInBothLanguages("a duel says why not, warns before harm, and passes a formality", async ({ t, device }) => {
  const file = join(hall.server.folder, "cards.json");
  writeFileSync(file, JSON.stringify([...WHALES, ...KIT, WELL]));
  await hall.server.restart(["--cards", file]);
  const value = { firstEnergy: WELL.name, cards: [...WHALES, ...KIT].map(({ name }) => ({ name, count: 3 })) };
  const seat = { deck: { deck: { case: "list", value } } };
  const { page, act } = await seated(GameKind.DUEL, device, [seat, seat]);
  const is = (kind: string, value?: unknown) => (move: Move | undefined) =>
    move?.case === kind && (value === undefined || move.value === value);
  await act(0);
  await act(1);
  await act(0, is("janken", Janken.ROCK));
  await act(1, is("janken", Janken.SCISSORS));
  await act(0);
  await act(0, is("useAbility"));
  for (const { name } of KIT) await act(0, is("chooseCard", name));
  await logWith(page, t("You took 1 damage", "あなたは1ダメージを受けた"));

  const own = (zone: string, name: string) =>
    page.locator(`.side:not(.far) ${zone} .piece`, { hasText: new RegExp(`^${name}`) }).first();
  const forecast = (words: string) => page.locator(".forecast", { hasText: words }).waitFor();
  const whale = own(".duel-hand", "Whale");
  await says(page, whale, t("Costs 9; you have 2 ready.", "コストは9ですが、使えるエナジーは2です。"));
  await whale.click();
  await page.getByRole("dialog").getByText(t("Cost 9: the energy", "コスト9：")).waitFor();
  assert.match(await page.locator("dialog .flavour + small").innerText(), new RegExp(t("^Sea life · W", "^魚介 · W")));
  await page.keyboard.press("Escape");
  await says(page, page.locator(".zone.x .zone-name").last(), t("X zone: the damage", "Xゾーン：受けたダメージ"));

  await own(".duel-hand", "Coin").click();
  await forecast(t("Its effect can do nothing now", "効果は何も起こさず"));
  await button(page, t("Activate", "発動する")).click();
  await logWith(page, t("The effect did nothing.", "効果は何も起こさなかった。"));

  await own(".duel-hand", "Cub").click();
  await button(page, t("Summon", "召喚する")).click();
  await says(page, own(".zone.f", "Cub").locator(".state"), t("Sick: it has just arrived", "召喚酔い：出たばかり"));
  await button(page, t("End turn", "ターンエンド")).click();
  await page.getByText(t("Waiting for Guest#2", "ゲスト#2を待っています")).waitFor();
  await says(page, whale, t("It is not your turn.", "あなたの番ではありません。"));
  await act(1, is("endTurn"));

  await own(".zone.f", "Cub").click();
  await page.locator(".question", { hasText: t("Choose a target", "攻撃対象") }).waitFor();
  await page.locator(".far .target").click();
  await forecast(t("Guest#2 takes 1 damage (1 of 6). Nobody can guard.", "ゲスト#2は1ダメージを受けます（1/6）。"));
  await button(page, t("Never mind", "やっぱりやめる")).click();

  await own(".duel-hand", "Dud").click();
  await forecast(t("(6 of 6). You lose the game!", "あなたの負けになります！"));
  assert.equal(await page.locator(".prompt .primary").count(), 0);
  await button(page, t("Activate and lose", "発動する（負け）")).click();
  await page.locator(".question", { hasText: t("over its limit", "上限を超えました") }).waitFor();
  if (device.hasTouch) return;

  await page.locator(".piles figure").first().hover();
  await page.locator(".explanation", { hasText: "Deck: the cards" }).waitFor();
  await own(".zone.s", "Dud").hover();
  await page.locator(".preview", { hasText: "Dud" }).waitFor();
  await page.mouse.move(0, 0);
  await act(0, (move) => move?.case === "adjust" && move.value.cards[0] !== undefined && move.value.cards[0] > 9);
  await page.locator(".preview", { hasText: "face down" }).waitFor();
});

test("an Algolike card says why it cannot be used, in either seat's turn", async () => {
  const { page, act } = await seated(GameKind.ALGOLIKE);
  const own = page.locator(".number-hand:not(.far) .piece").first();
  await says(page, own, "You attack with the card that you drew.");
  await says(page, page.locator(".order").last(), "kept in order");
  await act(0);
  await page.locator(".prompt.idle").waitFor();
  await says(page, own, "It is not your turn.");
});

test("a BirdHead card says why it cannot join those selected", async () => {
  const { page, act } = await seated(GameKind.BIRDHEAD);
  await page.locator(".prompt").waitFor();
  const leads = (await page.locator(".prompt.asking").count()) > 0;
  if (!leads) await act(1);
  await page.locator(".bird-hand .offered").last().click();
  await says(page, page.locator(".bird-hand .dimmed").first(), leads ? "all of one rank" : "This trick takes one card");
});

test("a card of an added game gives that game's reason", async () => {
  hall.server.binary = OH_HELL;
  await hall.server.restart();
  const page = await hall.visit();
  await setUp(page, "oh-hell");
  await start(page);
  await page.locator(".prompt.asking").waitFor();
  await says(page, page.locator(".layout-seat.own .piece").last(), "Cards are played once everyone has bid.");
});
