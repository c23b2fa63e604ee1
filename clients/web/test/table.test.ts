import assert from "node:assert/strict";
import { test } from "node:test";
import { useHall } from "./browser";
import { begin, button, link, nextPress, play, playUntil, register, version } from "./player";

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
  await button(page, "5").click();
  await page.getByText("Reconnecting…").waitFor();
  await hall.server.start();
  await page.getByText("Reconnecting…").waitFor({ state: "detached" });
  await nextPress(page);
  const log = await page.getByRole("log").innerText();
  assert.deepEqual(log.match(/The game began|You guessed \d+/g), ["The game began", "You guessed 5"]);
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
  assert.ok((await second.getByRole("log").innerText()).includes(`${hostile} guessed`));

  const stranger = await hall.visit();
  await link(stranger, "Ladder").click();
  await link(stranger, "Algolike").click();
  await stranger.getByRole("row", { name: /random built-in bot/ }).waitFor();
  await link(stranger, hostile).click();
  await link(stranger, /with Aoi/).click();
  await button(stranger, "Play").click();
  assert.ok((await stranger.getByRole("log").innerText()).includes(`${hostile} guessed`));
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
    assert.match(await page.getByRole("article").innerText(), /カード[^]*。/);
    await button(page, "English").click();
    await page.goBack();
  }
});
