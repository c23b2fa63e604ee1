import assert from "node:assert/strict";
import { test } from "node:test";
import { createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { GameKind } from "@pb/game";
import { GameService } from "@pb/game_service";
import type { Page } from "playwright-core";
import { testInBothLanguages, useHall } from "./browser";
import { loseAnswers } from "./network";
import { account, answer, begin, button, link, resign, setUp, signIn, start, takeName } from "./player";

const hall = useHall();

const rows = (page: Page) => page.locator(".your-games .game-row");
const row = (page: Page, text: string | RegExp) => rows(page).filter({ hasText: text });
const home = (page: Page) => link(page, "Cardhall").click();
const hasTitle = (page: Page, text: string) => page.waitForFunction((part) => document.title.includes(part), text);

/** Makes games of Algolike that wait for a friend, as a guest or with a key. Their first seat moves first. */
async function invitesOf(key: string, count: number) {
  const api = createClient(GameService, createGrpcWebTransport({ baseUrl: hall.server.url }));
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const seats = [{}, { occupant: { case: "invite", value: true } } as const];
  const make = async () => {
    const { gameId, ...made } = await api.createGame({ kind: GameKind.ALGOLIKE, seats }, { headers });
    const [token = "", invite = ""] = made.seats.map(({ access }) => access.value);
    return { gameId, token, join: () => api.joinGame({ invite }), end: () => api.resign({ gameId, token }) };
  };
  return Promise.all(Array.from({ length: count }, make));
}

testInBothLanguages("a host who waits on the start page sees the game begin, and its end", async ({ t, device }) => {
  const host = await hall.visit(device);
  await setUp(host, "algolike", t("A friend", "友だち"), t("20 s + 2 min", "20秒＋2分"));
  await host
    .getByRole("group", { name: t("Your seat", "あなたの席") })
    .getByLabel("1")
    .check();
  await start(host);
  const friend = await hall.visit(device, await host.locator(".copy input").inputValue());
  await home(host);
  await row(host, t("Waiting for a friend", "参加待ち")).waitFor();
  assert.equal(await host.title(), "Cardhall");

  await button(friend, t("Join the game", "参加する")).click();
  await row(host, t("Your turn · timed", "あなたの番 · 時計あり")).waitFor();
  await hasTitle(host, t("Your turn", "あなたの番"));
  await button(host, t("Go to the table", "テーブルへ")).waitFor();

  await resign(friend);
  await row(host, t("1st · Replay", "1位 · リプレイ")).waitFor();
  await host.waitForFunction(() => document.title === "Cardhall");
});

test("a host who waits on another page is told that the game has started", async () => {
  const host = await hall.visit();
  await begin(host, "algolike", "A friend");
  const friend = await hall.visit({}, await host.locator(".copy input").inputValue());
  await link(host, "Ladder").click();
  await button(friend, "Join the game").click();
  await hasTitle(host, "Your game has started");
  await button(host, "Go to the table").click();
  await button(host, "Resign").waitFor();
});

test("a player's oldest game comes first when its turn comes, behind hundreds of newer ones", async () => {
  const page = await hall.visit();
  const key = await takeName(page, "Aoi");
  const [oldest] = await invitesOf(key, 1);
  await invitesOf(key, 205);
  await Promise.all((await invitesOf(key, 55)).map((game) => game.end()));
  await page.reload();
  await rows(page).first().waitFor();
  assert.equal(await row(page, "Waiting for a friend").count(), await rows(page).count());
  await oldest?.join();
  await hasTitle(page, "Your turn");
  assert.equal(await rows(page).first().getAttribute("href"), `#/game/${oldest?.gameId}/0`);

  const shown = await rows(page).count();
  await button(page, "Show more").click();
  await rows(page).nth(shown).waitFor();
  await rows(page).first().click();
  await button(page, "Resign").waitFor();
});

test("a guest's unfinished game outlasts any number of newer ones, and a cancelled one offers no replay", async () => {
  const page = await hall.visit();
  await begin(page, "birdhead");
  await page.locator(".room").waitFor();
  const newer = await invitesOf("", 205);
  await Promise.all(newer.map((game) => game.end()));
  const seats = newer.map(({ gameId, token }) => ({ gameId, token, seat: 0, since: Date.now(), asGuest: true }));
  await page.evaluate((added) => {
    const name = "cardhall.v1.seats";
    localStorage[name] = JSON.stringify([...added, ...JSON.parse(localStorage[name])]);
  }, seats);
  await page.reload();
  await home(page);
  await rows(page).first().waitFor();
  await begin(page, "algolike");
  await page.locator(".room").waitFor();
  await page.reload();
  await home(page);
  await rows(page).first().waitFor();
  const titles = await rows(page).locator("b").allInnerTexts();
  assert.deepEqual(titles.slice(0, 2).sort(), ["Algolike", "BirdHead"]);
  assert.equal(await row(page, "Cancelled").count(), 6);
  assert.equal(await page.locator(".your-games a").count(), 2);
});

test("a guest who takes a name has their games on another device, though the first answer was lost", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await begin(page, "algolike", "Bots only");
  await page.locator(".room").waitFor();
  await home(page);
  await row(page, /Easy bot.*Replay/).waitFor();
  await begin(page, "duel", "A friend");
  const [invite, address] = [await page.locator(".copy input").inputValue(), page.url()];
  const { lost, mend } = await loseAnswers(page, "KeepGames");
  const key = await takeName(page, "Aoi");
  await lost;
  await Promise.all([page.waitForResponse("**/KeepGames"), page.reload().then(mend)]);

  const other = await hall.visit({}, address.slice(0, -"/0".length));
  await other.getByText("Only its players can see this game.").waitFor();
  await button(other, "Sign in").click();
  await other.getByRole("radio", { name: "I have a key" }).check();
  await other.getByLabel("Key", { exact: true }).fill(key);
  await answer(other, "Continue");
  assert.equal(await other.locator(".copy input").inputValue(), invite);
  assert.equal(other.url(), address);
  await home(other);
  await row(other, /Easy bot.*Replay/).click();
  await other.locator(".room").waitFor();
});

test("signing in takes a browser's guest games only when asked, and a game begun elsewhere appears", async () => {
  const [own, borrowed] = [await hall.visit(), await hall.visit()];
  const key = await takeName(own, "Aoi");
  await begin(borrowed, "algolike");
  await borrowed.locator(".room").waitFor();
  const address = borrowed.url();
  await signIn(borrowed, key);
  await account(borrowed).getByText("Aoi").waitFor();
  await home(borrowed);
  await begin(borrowed, "birdhead");
  await row(own, "BirdHead").waitFor();
  assert.equal(await rows(own).count(), 1);

  await home(borrowed);
  await button(borrowed, "Keep them under my name").click();
  await borrowed.locator(".keep-offer").waitFor({ state: "detached" });
  await own.goto(address.replace(/\d$/, (seat) => String(1 - Number(seat))));
  await button(own, "Resign").waitFor();
  assert.equal(own.url(), address);
});

test("a rated game has a clock unless its player takes it off, and an unrated one has none", async () => {
  const page = await hall.visit();
  await takeName(page, "Aoi");
  await setUp(page, "algolike");
  assert.ok(await page.getByRole("radio", { name: "None" }).isChecked());
  for (const name of ["Rated", "Bots at once"]) await page.getByRole("radio", { name }).check();
  assert.ok(await page.getByRole("radio", { name: "60 s + 5 min" }).isChecked());
  await start(page);
  await page.locator(".clock.running").waitFor();
});
