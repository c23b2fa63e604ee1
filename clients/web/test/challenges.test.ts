import assert from "node:assert/strict";
import { test } from "node:test";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { ChallengeService, ChallengeStatus } from "@pb/challenge_service";
import { GameKind } from "@pb/game";
import { ProfileService } from "@pb/profile_service";
import type { Page } from "playwright-core";
import { onlineBot, registerBot } from "./bot";
import { type Reader, testInBothLanguages, useHall } from "./browser";
import { loseFirstAnswer, rewriteRequests } from "./network";
import {
  account,
  answer,
  begin,
  button,
  keepKey,
  link,
  register,
  resign,
  setUp,
  signIn,
  start,
  takeName,
} from "./player";

const hall = useHall();

const HOSTILE = `<img src=x onerror="alert(1)">&amp;`;

const cards = (page: Page) => page.locator(".challenges");
const card = (page: Page, text: string) => cards(page).getByRole("listitem").filter({ hasText: text });
const refusal = (page: Page, text: string | RegExp) => page.locator(".problem", { hasText: text }).waitFor();
const inboxOpens = (page: Page) => page.waitForResponse("**/OpenInbox");
const isPlaying = (page: Page) => button(page, /^(Resign|投了)$/).waitFor();
const seatOf = (page: Page) => Number(page.url().split("/").at(-1));
const gameOf = (page: Page) => page.url().split("/").at(-2);

async function online(name: string, device: Reader["device"] = {}): Promise<Page> {
  const page = await hall.visit(device);
  await Promise.all([inboxOpens(page), takeName(page, name)]);
  return page;
}

async function challengeByName(page: Page, game: string, name: string): Promise<void> {
  await link(page, "Cardhall").click();
  await setUp(page, game);
  await page.getByRole("radio", { name: /^(By name|名前で指名)$/ }).check();
  await page.getByLabel(/^(Opponent’s name|相手の名前)$/).fill(name);
  await start(page);
}

/** Headless tabs are all in sight. */
function setSight(page: Page, state: DocumentVisibilityState): Promise<unknown> {
  return page.evaluate(`Object.defineProperty(document, "visibilityState", { value: "${state}", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"))`);
}

testInBothLanguages("a guest picks an online bot, withdraws, is declined, plays and has a rematch", async (reader) => {
  const { t, device } = reader;
  const bot = await onlineBot(hall.server, "Owl", { places: 2, offer: { description: HOSTILE } });
  await onlineBot(hall.server, "Duellist", { places: 2, offer: {}, kinds: [GameKind.DUEL] });
  const page = await hall.visit(device);
  await setUp(page, "algolike", "2");
  await page.getByRole("radio", { name: `Owl ${t("no rating yet", "レート未定")} ${HOSTILE}` }).check();
  assert.equal(await page.locator(".online-bots label").count(), 1);

  await start(page);
  const { id } = await bot.nextChallenge();
  await card(page, t("Waiting for Owl", "Owlの返事を待っています")).waitFor();
  await start(page);
  await refusal(page, t("takes only 1 of your games", "これ以上の対戦を受けられません"));
  await button(page, t("Withdraw", "取り下げる")).click();
  await cards(page).waitFor({ state: "hidden" });
  assert.equal((await bot.challenges.getChallenge({ challengeId: id })).challenge?.status, ChallengeStatus.WITHDRAWN);

  await start(page);
  await bot.challenges.declineChallenge({ challengeId: (await bot.nextChallenge()).id, reason: HOSTILE });
  await card(page, t("Owl declined", "Owlに断られました")).getByText(HOSTILE).waitFor();
  assert.equal(await page.locator("img:not(.logo img)").count(), 0);
  await button(page, t("Dismiss", "閉じる")).click();
  await cards(page).waitFor({ state: "hidden" });

  await start(page);
  await cards(page).waitFor();
  await page.reload();
  await cards(page).waitFor();
  await bot.accept();
  await resign(page);
  assert.equal(seatOf(page), 1);
  await button(page, t("Rematch", "もう一度")).click();
  await bot.accept();
  await resign(page);
  assert.equal(seatOf(page), 0);

  bot.stop();
  await page.locator(".plate").getByRole("link", { name: "Owl" }).click();
  await page.getByRole("heading", { name: t("Owl bot offline", "Owl ボット オフライン") }).waitFor();
  await page.goBack();
  await button(page, t("Rematch", "もう一度")).click();
  await refusal(page, t("An opponent has left", "相手がいないため"));
  await link(page, t("Set up a new game", "新しいゲームを作る")).click();
  await page.locator(".setup").waitFor();
});

test("a bot's terms are shown and chosen, and its rated game is on its page", async () => {
  const offer = { rated: true, longestClock: { perDecision: { seconds: 45n }, reserve: { seconds: 120n } } };
  const bot = await onlineBot(hall.server, "Owl", { places: 2, offer });
  const page = await hall.visit();
  await setUp(page, "birdhead", "3");
  await page.getByRole("radio", { name: /Owl.*Rated games only.*at most 45 s a decision and 2 min in/ }).check();
  await page.getByRole("group", { name: "Bots in the other seats" }).getByLabel("Normal").check();
  await page.getByRole("radio", { name: "None" }).check();
  await start(page);
  await register(page, "Aoi");
  await refusal(page, "needs a clock, or a shorter one");
  await page.getByRole("radio", { name: "Theirs: 45 s + 2 min" }).check();
  await start(page);
  const { rated, clock, seats } = await bot.accept();
  assert.deepEqual([rated, clock?.perDecision?.seconds], [true, 45n]);
  assert.deepEqual(seats.map(({ name }) => name).sort(), ["Aoi", "Owl", "normal", "normal"]);
  await isPlaying(page);

  const stranger = await hall.visit({ permissions: ["clipboard-read"] }, `${hall.server.url}#/player/${bot.playerId}`);
  await button(stranger, "Copy").click();
  assert.equal(await stranger.evaluate(() => navigator.clipboard.readText()), stranger.url());
  await link(stranger, /^BirdHead.*Watch$/).click();
  await link(stranger, "Aoi").waitFor();
  const [played] = (await bot.games.listGames({})).games;
  await bot.games.resign({ gameId: played?.gameId, token: played?.access[0]?.access.value });
  await resign(page);
  await stranger.locator(".ranking").getByRole("link", { name: "Owl" }).click();
  await link(stranger, /^BirdHead.*4th · Replay$/).waitFor();
  await stranger.getByRole("row", { name: /^BirdHead .* 1$/ }).waitFor();
  await link(stranger, "Cardhall").click();
  await setUp(stranger, "birdhead");
  await stranger.getByRole("radio", { name: /^Owl rating -?\d/ }).check();
  await stranger.getByRole("radio", { name: "Hard" }).first().check();
  await start(stranger);
  await stranger.locator(".plate", { hasText: "Hard bot" }).first().waitFor();
});

test("a player's games and the online bots come in pages", async () => {
  const bot = await onlineBot(hall.server, "Owl", { places: 1, offer: {} });
  const seats = [{}, { occupant: { case: "bot", value: "random" } as const }];
  for (let made = 0; made < 12; made += 1) {
    await bot.games.createGame({ kind: GameKind.ALGOLIKE, seats, spectators: made > 0 });
  }
  await onlineBot(hall.server, "Wren", { places: 1, offer: {} });
  const page = await hall.visit({}, `${hall.server.url}#/player/${bot.playerId}`);
  await button(page, "Show more").click();
  await button(page, "Show more").waitFor({ state: "detached" });
  assert.equal(await page.locator(".game-row").count(), 11);

  await link(page, "Challenge to Algolike").click();
  await start(page);
  await refusal(page, "is playing all the games it can");
  await rewriteRequests(page, ProfileService.method.listBots, (request) => (request.pageSize = 1));
  await page.getByRole("radio", { name: "A bot" }).check();
  await button(page, "Show more").click();
  await page.getByRole("radio", { name: /^Wren/ }).waitFor();
});

testInBothLanguages("a person is challenged by name, declines, blocks, and accepts with a deck", async (reader) => {
  const { t, device } = reader;
  const [aoi, ren] = [await online(HOSTILE, device), await online("Ren", device)];
  await link(ren, t("Decks", "デッキ")).click();
  await challengeByName(aoi, "duel", "nobody");
  await refusal(aoi, t("Nobody has that name.", "その名前のプレイヤーはいません。"));
  await challengeByName(aoi, "duel", "@ren");
  const asked = card(ren, HOSTILE + t(" challenges you", "から対戦の申し込み"));
  await asked.getByText(t("no clock", "時間制限なし")).waitFor();
  await button(asked, t("Decline…", "断る…")).click();
  await button(asked, t("Never mind", "やっぱりやめる")).click();
  await button(asked, t("Decline…", "断る…")).click();
  await asked.getByRole("textbox").fill("After dinner");
  await button(asked, t("Decline", "断る")).click();
  await card(aoi, "After dinner").waitFor();

  await start(aoi);
  await asked.getByRole("link").click();
  await button(ren, t("Block", "ブロック")).click();
  await asked.waitFor({ state: "detached" });
  await start(aoi);
  await refusal(aoi, t("takes no challenges from you", "ブロックされています"));
  await account(ren).click();
  await link(ren, t("My page", "マイページ")).click();
  await link(ren, HOSTILE).click();
  await button(ren, t("Unblock", "ブロックを解除")).click();
  await button(ren, t("Block", "ブロック")).waitFor();

  await aoi.getByRole("radio", { name: t("Rated game", "レートあり"), exact: true }).check();
  await start(aoi);
  await asked.getByText(t("rated", "レート戦"), { exact: true }).waitFor();
  let deck: unknown;
  await rewriteRequests(ren, ChallengeService.method.acceptChallenge, (request) => (deck = request.deck?.deck.case));
  await asked.getByRole("combobox").selectOption({ index: 1 });
  await button(asked, t("Accept", "受ける")).click();
  for (const page of [aoi, ren]) await isPlaying(page);
  assert.deepEqual([gameOf(aoi), deck], [gameOf(ren), "id"]);
  assert.equal(await ren.locator("img:not(.logo img)").count(), 0);
});

test("a challenge survives a killed server, and a game that starts takes nobody from another", async () => {
  hall.expectsOutage = true;
  const [aoi, ren] = [await online("Aoi"), await online("Ren")];
  await begin(ren, "birdhead");
  await isPlaying(ren);
  const first = ren.url();
  await loseFirstAnswer(aoi, "CreateChallenge");
  await challengeByName(aoi, "algolike", "Ren");
  await card(ren, "Aoi challenges you").waitFor();
  await aoi.locator(".setup .primary[aria-disabled=false]").waitFor();
  await setSight(aoi, "hidden");
  await hall.server.kill();
  await button(ren, "Accept").click();
  await hall.server.start();
  for (const page of [aoi, ren]) await card(page, "Your game has started").waitFor();
  assert.equal(ren.url(), first);
  await aoi.waitForFunction(() => document.title === "Your game has started · Cardhall");
  for (const page of [aoi, ren]) {
    await button(page, "Go to the table").click();
    await page.locator(".room.algolike").waitFor();
    assert.equal(await cards(page).getByRole("listitem").count(), 0);
  }
  assert.equal(gameOf(aoi), gameOf(ren));
});

test("a table of three starts when all have accepted, and a challenge can expire", async () => {
  const [aoi, ren] = [await online("Aoi"), await online("Ren")];
  const bot = await onlineBot(hall.server, "Owl", { places: 2, offer: {} });
  await setUp(aoi, "birdhead", "By name");
  await aoi.getByRole("group", { name: "Players" }).getByLabel("3").check();
  await aoi.getByLabel("Opponent’s name").fill("Ren");
  await aoi.getByLabel("Opponent 2").fill("Owl");
  await rewriteRequests(aoi, ChallengeService.method.createChallenge, (request) => {
    request.expireAfter = durationFromMs(1000);
  });
  await start(aoi);
  await bot.nextChallenge();
  await card(aoi, "Ren and Owl did not answer in time").waitFor();
  await cards(ren).waitFor({ state: "hidden" });

  await aoi.unrouteAll();
  await start(aoi);
  await button(card(ren, "with Aoi and Owl"), "Accept").click();
  await card(ren, "Waiting for Owl").waitFor();
  await bot.accept();
  for (const page of [aoi, ren]) await isPlaying(page);
});

test("seven tabs share one inbox, which passes on when its tab closes", async () => {
  const first = await online("Ren");
  const tabs = [first];
  while (tabs.length < 7) {
    const tab = await first.context().newPage();
    await Promise.all([inboxOpens(tab), tab.goto(hall.server.url)]);
    tabs.push(tab);
  }
  const bot = await registerBot(hall.server, "Owl");
  const ask = () => bot.challenges.createChallenge({ kind: GameKind.ALGOLIKE, opponents: [{ name: "@Ren" }] });
  await ask();
  for (const tab of tabs) await card(tab, "Owl challenges you").waitFor();
  await button(first, "Dismiss").click();
  for (const tab of tabs) await cards(tab).waitFor({ state: "hidden" });

  const [, second] = tabs as [Page, Page];
  for (const tab of tabs.slice(2, -1)) await tab.close();
  // Well before the silence would make another tab take over.
  const reopened = first.context().waitForEvent("response", {
    predicate: (response) => response.url().endsWith("/OpenInbox"),
    timeout: 15_000,
  });
  await Promise.all([reopened, tabs.at(-1)?.close()]);
  await ask();
  await button(first, "Accept").click();
  await isPlaying(first);
  await cards(second).waitFor({ state: "hidden" });
  assert.doesNotMatch(second.url(), /game/);
});

test("a player is online from sign-in to sign-out, and only where the key is the new one", async () => {
  const [home, away] = [await hall.visit(), await hall.visit()];
  await signIn(away, await takeName(home, "Ren"));
  await account(away).getByText("Ren").waitFor();
  await account(home).click();
  await answer(home, "Replace my key");
  await Promise.all([inboxOpens(home), answer(home, "Replace my key")]);
  await keepKey(home);
  await account(away).getByText("Guest").waitFor();

  await setUp(away, "algolike", "By name");
  await away.getByLabel("Opponent’s name").fill("Ren");
  await away.getByText("online", { exact: true }).waitFor();
  await start(away);
  await register(away, "Aoi");
  await card(home, "Aoi challenges you").waitFor();
  await account(home).click();
  await answer(home, "Sign out");
  await answer(home, "Sign out");
  await account(home).getByText("Guest").waitFor();
  assert.equal(await cards(home).getByRole("listitem").count(), 0);
  await start(away);
  await refusal(away, "is not online");
});

testInBothLanguages("guests take a rematch with no new link, also when both ask", async ({ t, device }) => {
  const host = await hall.visit(device);
  await begin(host, "duel", t("A friend", "友だち"), "1");
  const friend = await hall.visit(device, await host.locator(".copy input").inputValue());
  await button(friend, t("Join the game", "参加する")).click();
  const finish = () => Promise.all([inboxOpens(host), inboxOpens(friend), resign(host)]);
  const rematch = (page: Page) => button(page, t("Rematch", "もう一度")).click();
  await finish();

  await link(friend, t("Replay", "リプレイ")).click();
  const decks: unknown[] = [];
  await rewriteRequests(host, ChallengeService.method.rematch, ({ deck }) => decks.push(deck?.deck.case));
  await host.getByLabel(t("Your deck", "あなたのデッキ")).selectOption({ index: 1 });
  await rematch(host);
  await button(card(friend, t("Guest offers a rematch", "ゲストから再戦の申し込み")), t("Accept", "受ける")).click();
  for (const page of [host, friend]) await isPlaying(page);
  assert.deepEqual([host, friend].map(seatOf), [1, 0]);

  await finish();
  await Promise.all([host, friend].map(rematch));
  for (const page of [host, friend]) await isPlaying(page);
  assert.deepEqual([host, friend].map(seatOf), [0, 1]);
  assert.equal(gameOf(host), gameOf(friend));
  assert.deepEqual(decks, ["id", undefined]);
});
