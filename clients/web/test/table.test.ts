import assert from "node:assert/strict";
import { test } from "node:test";
import { useHall } from "./browser";
import { answer, begin, button, link, logWith, nextPress, play, playUntil, register, version } from "./player";

const hall = useHall();

test("a reload, and the start page, return to the same game with its log", async () => {
  const page = await hall.visit();
  await begin(page, "birdhead");
  await playUntil(page, page.getByText("took the trick").first());
  const log = await page.getByRole("log").innerText();
  const hand = await page.locator(".bird-hand").textContent();
  const isBack = async () => {
    await page.waitForFunction((text) => document.querySelector<HTMLElement>(".log")?.innerText === text, log);
    assert.equal(await page.locator(".bird-hand").textContent(), hand);
  };
  await page.reload();
  await isBack();
  await link(page, "Cardhall").click();
  await link(page, /Your turn$/).click();
  await isBack();
});

test("a move made while the server is down lands once when it is back", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await begin(page, "algolike", "1");
  await page.locator(".far .offered").first().click();
  await hall.server.kill();
  await button(page.locator(".number-pad"), "5").click();
  await page.getByText("Reconnecting…").waitFor();
  await hall.server.start();
  await page.getByText("Reconnecting…").waitFor({ state: "detached" });
  await nextPress(page);
  const log = await page.getByRole("log").innerText();
  assert.deepEqual(log.match(/The game began|(?<=You asked.*)the \d+\?/g), ["The game began", "the 5?"]);
  await play(page);
});

test("a double click makes one move, even when the next question has come between its clicks", async () => {
  const page = await hall.visit();
  await begin(page, "duel", "1");
  const submissions = () => hall.requests.filter((url) => url.endsWith("/SubmitAction")).length;
  await button(page, "Mulligan").dblclick();
  await page.getByText("You took a mulligan.").first().waitFor();
  await button(page, "Mulligan").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Keep").click();
  await button(page, "Rock").waitFor();
  assert.equal(submissions(), 2);
  assert.equal(await page.getByText("You took a mulligan.").count(), 1);
});

test("a player has a clock, takes a hint, suspends, resumes and resigns", async () => {
  const page = await hall.visit();
  await begin(page, "algolike", "1", "60 s + 5 min");
  await page.locator(".clock.running", { hasText: /^0:5\d \+ 5:00$/ }).waitFor();
  await button(page, "Hint").click();
  await page.locator(".far .hinted").click();
  await page.locator(".number-pad .hinted").waitFor();
  assert.equal(await version(page), 0, "a hint makes no move");

  await button(page, "Suspend").click();
  await page.locator(".prompt", { hasText: "The game is suspended." }).waitFor();
  assert.equal(await page.locator(".clock.running, .offered").count(), 0);
  await button(page, "Resume").click();
  await page.locator(".clock.running").waitFor();

  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  assert.match(await page.locator(".ranking .you").innerText(), /2nd\s+You\s+resigned/);
});

test("two seekers meet, a hostile name stays text, and the ladder links to the replay", async () => {
  const hostile = `<img src=x onerror="alert(1)">&amp;`;
  const [first, second] = [await hall.visit(), await hall.visit()];
  for (const [page, name] of [
    [first, hostile],
    [second, "Aoi"],
  ] as const) {
    await begin(page, "algolike", "Rated", "Keep waiting");
    await register(page, name);
  }
  await second.locator(".plate .name", { hasText: hostile }).waitFor();
  assert.equal(await button(second, "Hint").count(), 0);
  await Promise.all([play(first), play(second)]);
  assert.ok((await second.getByRole("log").innerText()).includes(`${hostile} asked`));

  const stranger = await hall.visit();
  await link(stranger, "Ladder").click();
  await link(stranger, "Algolike").click();
  await stranger.getByRole("row", { name: /random built-in bot/ }).waitFor();
  await link(stranger, hostile).click();
  await link(stranger, "Algolike").click();
  await link(stranger, /with Aoi/).click();
  await button(stranger, "Play").click();
  await logWith(stranger, `${hostile} asked`);
  for (const page of [first, second, stranger]) assert.equal(await page.locator("img:not(.logo img)").count(), 0);
});

test("bots can be played with a key that the server has forgotten, and with registration closed", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await button(page, "Guest").click();
  await register(page, "Aoi");
  await button(page, "Aoi").waitFor();
  await hall.server.restart(["--registration-secret", "open sesame, please"], "another.db");

  await begin(page, "duel");
  await button(page, "Keep").waitFor();
  await button(page, "Guest").click();
  await register(page, "Aoi");
  await page.getByLabel("The server’s secret").fill("open sesame, please");
  await button(page, "Continue").click();
  await button(page, "Aoi").waitFor();
});

test("every game's rules can be read in both languages", async () => {
  const page = await hall.visit();
  for (const game of ["Energy Duel", "Algolike", "BirdHead"]) {
    await link(page, `Rules of ${game}`).click();
    await page.getByRole("article").getByRole("heading", { name: game }).first().waitFor();
    await button(page, "日本語").click();
    await page
      .getByRole("article")
      .getByText(/カード.*。/)
      .first()
      .waitFor();
    assert.doesNotMatch(await page.getByRole("article").innerText(), /\*\*|\|--|^#/m);
    await button(page, "English").click();
    await page.goBack();
  }
});

test("the log is told again in the language chosen, at the table and in a replay, and a half-made move stays", async () => {
  const page = await hall.visit();
  await begin(page, "birdhead", "1");
  await playUntil(page, page.getByText("took the trick").first());
  await page.locator(".bird-hand .offered").first().click();
  const english = await page.getByRole("log").innerText();
  assert.match(await page.locator(".log .heading").innerText(), /^Round 1/);
  const named = await page.locator(".plate .name").allInnerTexts();
  assert.deepEqual(
    named.filter((name) => !english.includes(name)),
    [],
    "the log and the table use the same names",
  );

  await button(page, "日本語").click();
  const japanese = await logWith(page, "トリックを取った");
  assert.equal(japanese.split("\n").length, english.split("\n").length);
  assert.equal(await page.locator(".bird-hand .selected").count(), 1);
  await button(page, "投了").click();
  await answer(page, "投了する");
  assert.doesNotMatch(await logWith(page, "あなたは投了した。"), /[a-z]/);

  await link(page, "リプレイ").click();
  await button(page, "進む").click();
  await button(page, "English").click();
  assert.ok(english.startsWith(await logWith(page, " played ")));
  assert.equal(await version(page), 1);
});

test("a switch of language does not hurry a game that is being acted out", async () => {
  const page = await hall.visit({ pace: 1000 });
  await begin(page, "algolike", "Bots only");
  await logWith(page, "The game began.");
  await nextPress(await hall.visit({}, page.url()));
  await button(page, "日本語").click();
  await logWith(page, "対戦開始。");
  assert.equal(await version(page), 0);
  await page.getByLabel("速さ").selectOption("待ちなし");
  assert.doesNotMatch(await logWith(page, "ゲーム終了"), /[a-z]/);
});
