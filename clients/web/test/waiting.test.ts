import assert from "node:assert/strict";
import { test } from "node:test";
import { GameService } from "@pb/game_service";
import type { Page } from "playwright-core";
import { type Reader, testInBothLanguages, useHall } from "./browser";
import { loseAnswers, rewriteRequests } from "./network";
import { account, answer, begin, button, link, nextPress, signIn, takeName } from "./player";

const hall = useHall();

/** Aoi and Ren, at a rated table with no clock. */
async function ratedPair({ t, device }: Reader): Promise<[Page, Page]> {
  const pages: [Page, Page] = [await hall.visit(device), await hall.visit(device)];
  await takeName(pages[0], "Aoi");
  await takeName(pages[1], "Ren");
  for (const page of pages)
    await begin(page, "algolike", t("Rated", "レート戦"), t("Keep waiting", "待ち続ける"), t("None", "なし"));
  for (const page of pages) await page.locator(".room").waitFor();
  return pages;
}

testInBothLanguages("a rated game shows its deadline, and warns before it is suspended", async (reader) => {
  const { t } = reader;
  const [aoi, ren] = await ratedPair(reader);
  const deadline = (english: string, japanese: string) =>
    new RegExp(t(english, japanese).replace("TIME", "(1:00:0\\d|5\\d:\\d\\d)"));
  for (const page of [aoi, ren]) {
    await page.locator(".plate").getByText(deadline("forfeit in TIME", "あとTIMEで負け")).waitFor();
  }

  await button(aoi, t("Suspend", "中断")).click();
  await aoi.getByRole("dialog", { name: t("Suspend this rated game?", "レート戦を中断しますか？") }).waitFor();
  await answer(aoi, t("Never mind", "やっぱりやめる"));
  for (const page of [ren, aoi]) {
    await button(page, t("Suspend", "中断")).click();
    await answer(page, t("Suspend", "中断する"));
  }
  assert.equal(hall.requests.filter((url) => url.endsWith("/SuspendGame")).length, 2);
  await aoi.getByText(deadline("Resume within TIME, or you forfeit", "あとTIME以内に再開しないと")).waitFor();
  await aoi.getByText(deadline("Ren forfeits in TIME", "RenはあとTIMEで負け")).waitFor();
  await button(ren, t("Resume", "再開する")).click();
  await aoi.getByText(deadline("Ren forfeits in TIME", "RenはあとTIMEで負け")).waitFor({ state: "detached" });

  await link(aoi, "Cardhall").click();
  await answer(aoi, t("Leave", "離れる"));
  await aoi.locator(".game-row", { hasText: t("Resume, or forfeit", "再開しないと負け") }).waitFor();

  hall.expectsOutage = true;
  await hall.server.restart(["--rated-patience", "2s"]);
  await ren.locator(".ranking li", { hasText: new RegExp(t("2nd.*Aoi.*forfeited", "2位.*Aoi.*放置負け")) }).waitFor();
  const forfeit = t("Aoi ran out of time.", "Aoiは時間切れになった。");
  await ren.getByRole("log").getByText(forfeit).waitFor();
  await link(ren, t("Back to the hall", "ホールに戻る")).click();
  await ren.locator(".hero").waitFor();
});

testInBothLanguages("a player is asked before leaving a rated game, but not twice at a sign-out", async (reader) => {
  const { t } = reader;
  const [aoi, ren] = await ratedPair(reader);
  const game = aoi.url();
  for (const leave of [() => aoi.evaluate("history.back()"), () => link(aoi, t("Decks", "デッキ")).click()]) {
    await leave();
    await aoi.getByRole("dialog", { name: t("Leave this rated game?", "レート戦から離れますか？") }).waitFor();
    await answer(aoi, t("Never mind", "やっぱりやめる"));
    assert.equal(aoi.url(), game);
    await button(aoi, t("Resign", "投了")).waitFor();
  }
  const [asked] = await Promise.all([aoi.waitForEvent("dialog"), aoi.close({ runBeforeUnload: true })]);
  assert.equal(asked.type(), "beforeunload");
  await asked.accept();

  // To stay would leave the page with the key in its memory.
  ren.on("dialog", (dialog) => void dialog.dismiss());
  await account(ren).click();
  await answer(ren, t("Sign out", "サインアウト"));
  await answer(ren, t("Sign out", "サインアウト"));
  await ren.locator(".hero").waitFor();
});

test("a seek whose answer was lost gives one game, also after a reload, and the next seek another", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await takeName(page, "Aoi");
  const { lost, mend } = await loseAnswers(page, "Seek");
  await begin(page, "algolike", "Rated", "Bots at once");
  await lost;
  await page.reload();
  mend();
  await button(page, "Resign").click();
  await answer(page, "Resign");
  await link(page, "Seek an opponent").click();
  await button(page, "Resign").waitFor();
  await link(page, "Cardhall").click();
  await answer(page, "Leave");
  const games = page.locator("section", { hasText: "Your games" }).locator(".game-row");
  await games.first().waitFor();
  assert.equal(await games.count(), 2);
});

testInBothLanguages("a Resume is taken back, so that no clock starts with its player away", async ({ t, device }) => {
  const host = await hall.visit(device);
  await begin(host, "algolike", t("A friend", "友だち"), t("60 s + 5 min", "60秒＋5分"));
  const guest = await hall.visit(device, await host.locator(".copy input").inputValue());
  await button(guest, t("Join the game", "参加する")).click();
  for (const page of [host, guest]) await button(page, t("Suspend", "中断")).click();

  const resume = (page: Page) => button(page, t("Resume", "再開する"));
  await resume(host).click();
  await button(host, t("Not ready after all", "再開を取り消す")).click();
  await resume(host).waitFor();
  await resume(guest).click();
  await guest
    .getByText(new RegExp(t("Waiting for Guest#[12] to come back", "ゲスト#[12]の再開を待っています")))
    .waitFor();
  assert.equal(await guest.locator(".clock.running, .patience").count(), 0);
  await resume(host).click();
  await guest.locator(".clock.running").waitFor();
});

/** Begins a game of bots that think too long to finish it during a test. */
async function watchSlowBots(page: Page, { t }: Reader): Promise<void> {
  await rewriteRequests(page, GameService.method.createGame, ({ seats }) => {
    for (const seat of seats) seat.occupant = { case: "bot", value: "search:sims=100000" };
  });
  await begin(page, "birdhead", t("Bots only", "ボット同士"));
  await page.locator(".room").waitFor();
}

testInBothLanguages("a game of bots alone is stopped by its creator, and by nobody else", async (reader) => {
  const { t, device } = reader;
  const stop = (page: Page) => button(page, t("Stop the game", "ゲームを止める"));
  const isStopped = (page: Page) => page.locator(".question", { hasText: t("with no winner", "勝者なし") }).waitFor();
  const [guest, stranger] = [await hall.visit(device), await hall.visit(device)];
  const key = await takeName(stranger, "Ren");
  await watchSlowBots(guest, reader);
  await guest.reload();
  await Promise.all([stranger.waitForResponse("**/ListGames"), stranger.goto(guest.url())]);
  await stop(guest).waitFor();
  await stranger.locator(".room").waitFor();
  assert.equal(await stop(stranger).count(), 0);
  await stop(guest).click();
  await isStopped(guest);

  await signIn(guest, key);
  await link(stranger, "Cardhall").click();
  await watchSlowBots(stranger, reader);
  await guest.goto(stranger.url());
  await stop(guest).click();
  await isStopped(stranger);
});

test("stopping a game that the bots have finished skips to its result", async () => {
  const page = await hall.visit({ pace: 1000 });
  await begin(page, "algolike", "Bots only");
  await button(page, "Stop the game").waitFor();
  const spectator = await hall.visit({}, page.url());
  await nextPress(spectator);
  await button(page, "Stop the game").click();
  await page.locator(".question", { hasText: /won\.$/ }).waitFor();
});

test("a player's games are found on pages that end short", async () => {
  const page = await hall.visit();
  const key = await takeName(page, "Aoi");
  for (const game of ["algolike", "birdhead", "duel"]) {
    await begin(page, game);
    await page.locator(".room").waitFor();
    await link(page, "Cardhall").click();
  }
  const other = await hall.visit();
  await rewriteRequests(other, GameService.method.listGames, (request) => (request.pageSize = 1));
  await signIn(other, key);
  await other.locator(".game-row").nth(2).waitFor();
});
