import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { registerBot } from "./bot";
import { testInBothLanguages, useHall } from "./browser";
import { begin, button, link, nextPress, play, resign, version } from "./player";

const hall = useHall();

/** Gives the browser a seat of a new Algolike game, with a deal in which the eager player goes wrong. */
async function seat(page: Page, terms: { spectators?: boolean; openReplay?: boolean } = {}) {
  const { games } = await registerBot(hall.server, `dealer ${Object.keys(terms).length}`);
  const seats = [{}, { occupant: { case: "bot", value: "exact" } } as const];
  const { gameId, seats: accesses } = await games.createGame({ kind: 2, seed: 3n, seats, ...terms });
  const held = { gameId, seat: 0, token: String(accesses[0]?.access.value), since: Date.now() };
  await page.evaluate((seats) => (localStorage["cardhall.v1.seats"] = seats), JSON.stringify([held]));
  await page.goto(`${hall.server.url}#/game/${gameId}/0`);
  await page.reload();
  await play(page);
  return held;
}

const reviewed = (page: Page) => page.locator(".review:not([aria-busy=true])").waitFor();
const knownCards = (page: Page) => page.getByRole("button", { name: /face down, \d/ }).count();

testInBothLanguages(
  "a review charts the chances, and stars the better move where it cost most",
  async ({ t, device }) => {
    const page = await hall.visit(device);
    await seat(page);
    const last = await version(page);
    await link(page, t("Replay", "リプレイ")).click();
    await reviewed(page);
    const line = (await page.locator(".chart polyline").getAttribute("points")) ?? "";
    assert.ok(line.split(" ").length > 2 && line.endsWith("100,100"), `a lost game ends at no chance: ${line}`);

    assert.equal(await page.locator(".hinted").count(), 0);
    const mark = page.locator(".mistake").last();
    await mark.click();
    assert.equal(await version(page), Number(/\d+/.exec(await mark.innerText())));
    const [played = 0, better = 0] = (await page.locator(".verdict").innerText()).match(/\d+(?=%)/g)?.map(Number) ?? [];
    assert.ok(better > played);
    await page.locator(".far .hinted").waitFor();

    const chart = page.getByRole("img", { name: t("Estimated chance of winning", "推定勝率") });
    await chart.click({ position: { x: ((await chart.boundingBox())?.width ?? 0) - 2, y: 9 } });
    assert.equal(await version(page), last);
  },
);

test("a replay's address keeps the step and the side, holds no token, and shows a reader only what they may see", async () => {
  const [page, stranger] = [await hall.visit(), await hall.visit()];
  const share = async (terms: Parameters<typeof seat>[1], audience: RegExp) => {
    const { gameId, token } = await seat(page, terms);
    await link(page, "Replay").click();
    await page.getByRole("slider").fill("2");
    await page.waitForURL(`**/#/replay/${gameId}/0/2`);
    await page.reload();
    assert.equal(await version(page), 2);
    await button(page, "Share").click();
    await page.getByRole("dialog").getByText(audience).waitFor();
    const address = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.ok(address === page.url() && !address.includes(token));
    await stranger.goto(address);
  };

  await share({}, /only its players/);
  await stranger
    .getByRole("alert")
    .getByText(/Only its players/)
    .waitFor();

  await share({ spectators: true }, /without your hidden cards/);
  await stranger.getByText("theirs alone to see").waitFor();
  assert.deepEqual([await version(stranger), await knownCards(stranger)], [2, 0]);
  assert.equal(await stranger.locator(".review").count(), 0);

  await share({ spectators: true, openReplay: true }, /sees this position\.$/);
  await reviewed(stranger);
  assert.equal(await version(stranger), 2);
  assert.ok((await knownCards(stranger)) > 0);
  await stranger.getByLabel("Seen by").selectOption("exact");
  await stranger.waitForURL("**/1/2");
});

test("a game against bots that its player opens to anybody can be shared with their cards", async () => {
  const page = await hall.visit();
  await begin(page, "algolike", "Anybody");
  await resign(page);
  await link(page, "Replay").click();
  await reviewed(page);
  const stranger = await hall.visit({}, page.url());
  await reviewed(stranger);
  assert.ok((await knownCards(stranger)) > 0);
});

test("Play shows each step also at the instant pace", async () => {
  const page = await hall.visit();
  await seat(page);
  const last = await version(page);
  await link(page, "Replay").click();
  await button(page, "Play").click();
  for (let step = 1; step <= last; step += 1) {
    await page.waitForFunction((shown) => document.querySelector(`.room[data-version="${shown}"]`), step);
  }
  await button(page, "Play").waitFor();
});

testInBothLanguages(
  "one who resigns at BirdHead learns who plays on, and can skip to the result",
  async ({ t, device }) => {
    const page = await hall.visit({ ...device, pace: 0.45 });
    await begin(page, "birdhead");
    await button(page, t("Resign", "投了")).click();
    await button(page.getByRole("dialog"), t("Resign", "投了する")).click();
    await page.getByText(t("a bot plays your seat", "ボットが代わりに打ちます")).first().waitFor();
    await button(page, t("Skip to the result", "結果へ進む")).click();
    await page.locator(".ranking li.you:last-child").waitFor();
    const [, afterwards = ""] = (await page.getByRole("log").innerText()).split(t("A bot stands in", "代理のボットが"));
    assert.match(afterwards, new RegExp(t("Your stand-in played", "あなたの代理は")));
    assert.doesNotMatch(afterwards, new RegExp(t("You played", "あなたは.*出した")));
  },
);

test("the question whether to resign goes when the game ends", async () => {
  const page = await hall.visit();
  await begin(page, "algolike");
  await nextPress(page);
  await button(page, "Resign").click();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await play(other);
  await page.getByRole("dialog").waitFor({ state: "detached" });
});
