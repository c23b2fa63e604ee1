import assert from "node:assert/strict";
import { test } from "node:test";
import { GameService } from "@pb/game_service";
import type { Page } from "playwright-core";
import { testInBothLanguages, useHall } from "./browser";
import { rewriteAnswers } from "./network";
import { answer, begin, button, link, logWith, play, setUp, start, takeName } from "./player";
import { CARDHALL, OH_HELL } from "./server";

const hall = useHall(OH_HELL);

const tricks = (page: Page) => page.getByRole("spinbutton");
const badges = (page: Page) => page.locator(".tools .badge, .options-in-force").allInnerTexts();

testInBothLanguages("an added game has the server's title, goal and rules page", async ({ t, device }) => {
  const page = await hall.visit(device);
  const title = t("Oh Hell", "オー・ヘル");
  await page.locator(".tile", { hasText: title }).getByText(t("Bid how many tricks", "取るトリック数を宣言")).waitFor();
  await link(page, t(`Rules of ${title}`, `${title}のルール`)).click();
  await page.getByRole("article").getByRole("heading", { name: title }).waitFor();
  await link(page, t(`Play ${title}`, `${title}で遊ぶ`)).click();
  await page.getByLabel(t("Tricks (1 to 12)", "トリック数（1〜12）")).waitFor();
});

test("an option's range and default follow the seats, and a value outside it starts no game", async () => {
  const page = await hall.visit();
  await setUp(page, "oh-hell");
  const seat = (count: string) => page.getByRole("group", { name: "Players" }).getByLabel(count).check();
  assert.equal(await tricks(page).inputValue(), "10");
  await seat("7");
  assert.equal(await page.getByLabel("Tricks (1 to 7)").inputValue(), "7");
  for (const wrong of ["8", "0", "1.5"]) {
    await tricks(page).fill(wrong);
    await page.getByText("Tricks: choose a whole number from 1 to 7.").waitFor();
    await button(page, "Play").click({ force: true });
  }
  await button(page, "Use the defaults").click();
  assert.equal(await tricks(page).inputValue(), "7");
  assert.equal(hall.requests.filter((url) => url.endsWith("/CreateGame")).length, 0);

  await tricks(page).fill("2");
  await page.getByRole("radio", { name: "random" }).check();
  await start(page);
  await play(page);
  assert.match(await page.locator(".ranking").innerText(), /random#\d\s+Bid \d · Taken \d · Score \d/);
  await button(page, "Rematch").click();
  await button(page, "Resign").waitFor();
  assert.deepEqual([await badges(page), await page.locator(".plate").count()], [["Tricks 2"], 7]);
});

test("a friend joins an added game by invite, and each sees only their own hand", async () => {
  const host = await hall.visit();
  await setUp(host, "oh-hell", "A friend");
  await tricks(host).fill("2");
  await start(host);
  const guest = await hall.visit({}, await host.locator(".copy input").inputValue());
  await guest.getByText("You are invited to Oh Hell").waitFor();
  await button(guest, "Join the game").click();
  for (const page of [host, guest]) {
    await page.getByRole("group", { name: "You, Hand" }).getByRole("button").nth(1).waitFor();
    assert.equal(
      await page
        .getByRole("group", { name: /^Guest#\d, Hand/ })
        .getByRole("img", { name: "2 cards" })
        .count(),
      1,
    );
    assert.equal(await page.locator(".layout-others .piece").count(), 0);
  }
  await Promise.all([play(host), play(guest)]);
  await logWith(guest, /^Guest#\d bid \d, took/);
});

test("a seek for an added game is rated only with the default options, and is then watched and on the ladder", async () => {
  const page = await hall.visit();
  await takeName(page, "Aoi");
  await setUp(page, "oh-hell", "Rated", "Bots at once");
  await tricks(page).fill("1");
  await page.getByText("This one will not count on the ladder.").waitFor();
  await start(page);
  await play(page);
  assert.deepEqual(await badges(page), ["Tricks 1"]);

  await link(page, "Back to the hall").click();
  await setUp(page, "oh-hell", "Rated");
  await button(page, "Use the defaults").click();
  await start(page);
  await button(page, "Resign").waitFor();
  assert.deepEqual(await badges(page), ["rated", "Tricks 10"]);
  const stranger = await hall.visit();
  await link(stranger, /^Oh Hell.*Aoi.*Watch$/).click();
  await stranger.getByRole("group", { name: "Aoi, Hand" }).getByRole("img", { name: "10 cards" }).waitFor();
  await button(page, "Resign").click();
  await answer(page, "Resign");
  await logWith(stranger, "Aoi resigned.");

  await link(stranger, "Ladder").click();
  await link(stranger, "Oh Hell").click();
  await link(stranger, "Aoi").click();
  await stranger.locator(".ratings").getByRole("link", { name: "Oh Hell" }).click();
  await link(stranger, /^Oh Hell.*4th.*→/).waitFor();
  assert.equal(await stranger.locator(".game-row").count(), 1);
});

test("a game of bots is replayed from any seat, with its layout in the language chosen", async () => {
  const page = await hall.visit();
  await setUp(page, "oh-hell", "Bots only");
  await tricks(page).fill("3");
  await start(page);
  await link(page, "Replay").click();
  await page.getByLabel("Seen by").selectOption("Easy bot#2");
  await page.getByRole("group", { name: "Easy bot#2, Hand" }).getByRole("button").nth(2).waitFor();
  await button(page, "日本語").click();
  await page.getByRole("group", { name: "切り札" }).waitFor();
  await button(page, "再生").click();
  await logWith(page, "がトリックを取りました");
});

test("a game with no levels and no rules page is set up with its own bots, and offers no hint", async () => {
  await hall.server.restartForProxy();
  const page = await hall.visit();
  await rewriteAnswers(page, GameService.method.listGameKinds, ({ kinds }) => {
    for (const kind of kinds)
      Object.assign(kind, { rules: "", bots: kind.bots.filter(({ name }) => name === "random") });
  });
  await page.reload();
  await begin(page, "oh-hell");
  await button(page, "Resign").waitFor();
  assert.equal(await button(page, "Hint").count(), 0);
  await link(page, "Cardhall").click();
  await takeName(page, "Aoi");
  await begin(page, "oh-hell", "Rated", "Bots at once");
  await page.locator(".plate", { hasText: "random#" }).nth(2).waitFor();
  await button(page, "Rules").click();
  await page.getByText("This game has no rules page.").waitFor();
});

test("markup in a rules page stays text, and only an https link is a link", async () => {
  await hall.server.restartForProxy();
  const page = await hall.visit();
  const rules =
    "# T\n\n一、\n二\n\n<img src=x>\n\n- **a** <b>b</b> [c](javascript:alert(1)) ![d](e.png) [f](https://example.org)";
  await rewriteAnswers(page, GameService.method.listGameKinds, ({ kinds }) =>
    kinds.forEach((kind) => (kind.rules = rules)),
  );
  await page.reload();
  await link(page, "Rules of Oh Hell").click();
  assert.equal(
    await page.getByRole("article").innerHTML(),
    '<h1>T</h1><p>一、二</p>&lt;img src=x&gt;<ul><li><strong>a</strong> &lt;b&gt;b&lt;/b&gt; c d <a href="https://example.org">f</a></li></ul>',
  );
});

test("a game that the server no longer has does not hide the player's other games", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  for (const game of ["algolike", "oh-hell"]) {
    await begin(page, game);
    await page.locator(".room").waitFor();
    await link(page, "Cardhall").click();
  }
  await link(page, /^Oh Hell with/).waitFor();
  hall.server.binary = CARDHALL;
  await hall.server.restart();
  await page.reload();
  await link(page, /^Algolike with/).waitFor();
  assert.equal(await page.getByText("Oh Hell").count(), 0);
});
