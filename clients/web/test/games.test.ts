import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { PHONE, useHall } from "./browser";
import { begin, button, byKeyboard, link, logWith, nextPress, play, playUntil, version } from "./player";

const hall = useHall();

test("Algolike is played to its end by clicking, replayed step by step, and played again", async () => {
  const page = await hall.visit();
  await begin(page, "algolike");
  await nextPress(page);
  const lefts = (hand: string) =>
    page.locator(`${hand} .piece`).evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().x));
  const [[ownLow = 0, ownHigh = 0], [farLow = 0, farHigh = 0]] = [
    await lefts(".number-hand:not(.far)"),
    await lefts(".far"),
  ];
  assert.ok(ownLow < ownHigh && farLow > farHigh, "the own lowest card is on the left, the opponent's on the right");
  await play(page);
  assert.match(
    await page.getByRole("log").innerText(),
    /You asked: is Easy bot's card [A-F] .*\? (Yes!|No\.)[^]* won[.!]$/,
  );
  const last = await version(page);

  await link(page, "Replay").click();
  await button(page, "Next").click();
  assert.equal(await version(page), 1);
  await button(page, "Back").click();
  assert.equal(await version(page), 0);
  await page.getByRole("slider").press("End");
  assert.equal(await version(page), last);

  await page.goBack();
  const finished = page.url();
  await button(page, "Rematch").click();
  await page.waitForURL((url) => url.href !== finished);
  await button(page, "Resign").waitFor();
});

test("Algolike is played from the start page to its end by keyboard alone", async () => {
  const page = await hall.visit();
  const press = byKeyboard(page);
  await press(link(page, "Play Algolike"));
  await press(button(page, "Play"));
  await play(page, press);
  assert.equal(await page.locator(".ranking li").count(), 2);
});

test("BirdHead is played to its end by touch, on a phone, in the browser's Japanese", async () => {
  const page = await hall.visit({ ...PHONE, locale: "ja-JP" });
  await begin(page, "birdhead");
  const tap = (target: Locator) => target.tap();
  await play(
    page,
    tap,
    async () =>
      (await page.locator(".question", { hasText: "以上を出すか" }).count()) > 0 &&
      (await button(page, /を出す$/).count()) > 0,
  );
  assert.equal(
    await page.locator(".bird-hand .piece:not(.selected, .dimmed)").count(),
    0,
    "no card can be added to a whole play",
  );
  await play(page, tap);

  assert.equal(await page.locator(".ranking li").count(), 4);
  assert.equal(await page.locator(".spot .piece").count(), 4, "the last cards are shown");
  assert.ok(Math.max(...(await page.locator(".scores b").allInnerTexts()).map(Number)) >= 22);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.match(await page.getByRole("log").innerText(), /やさしいボット#\d[^]*最後の1枚を公開/);
  await button(page, "English").tap();
  assert.doesNotMatch(await logWith(page, "The last cards are shown"), /[ぁ-ん]/);
});

test("a duel is played to its end by clicking, and a payment can be changed or dropped until it is sent", async () => {
  const page = await hall.visit();
  await begin(page, "duel");
  await playUntil(page, page.locator(".payment :checked"));
  const before = await version(page);
  const send = page.locator(".prompt .primary");
  assert.equal(await send.getAttribute("aria-disabled"), "false", "the best payment is ticked");
  for (const box of await page.getByRole("checkbox").all()) await box.uncheck();
  assert.match(await page.locator(".total").innerText(), /^Paying 0 \(cost [1-9]/);
  await send.click({ force: true });
  await button(page, "Never mind").click();
  await button(page, "End turn").waitFor();
  assert.equal(await version(page), before);

  await play(page);
  assert.match(await page.getByRole("log").innerText(), /First energy, open![^]*You (summoned|played)[^]* won[.!]$/);
});

test("a duel is played between two browsers through an invite, and no secret is in a URL", async () => {
  const host = await hall.visit();
  await begin(host, "duel", "A friend");
  const invite = await host.locator(".copy input").inputValue();
  const guest = await hall.visit({}, invite);
  await button(guest, "Join the game").click();

  const thrower = (page: Page, hand: string) => async (target: Locator) =>
    ((await button(page, hand).count()) > 0 ? button(page, hand) : target).click();
  await Promise.all([play(host, thrower(host, "Rock")), play(guest, thrower(guest, "Paper"))]);
  const verdicts = [await host.locator(".question").innerText(), await guest.locator(".question").innerText()];
  assert.match(verdicts.sort().join(" "), /^Game over: Guest#[12] won. Game over: you won!$/);

  const paths = new Set(hall.requests.map((url) => url.slice(hall.server.url.length)));
  assert.deepEqual(
    [...paths].filter((path) => !/^(|app\.js|app\.css|icon\.svg|cardhall\.v1\.\w+\/\w+)$/.test(path)),
    [],
  );

  const latecomer = await hall.visit({}, invite);
  await latecomer.getByText("This invite has been used").waitFor();
});

test("a game between bots is paced from its deal, and its cards move unless motion is reduced", async () => {
  for (const reducedMotion of ["no-preference", "reduce"] as const) {
    const page = await hall.visit({ pace: 0.45, reducedMotion });
    await page.evaluate(`{
      const animate = Element.prototype.animate;
      window.flights = 0;
      Element.prototype.animate = function (...how) { flights += 1; return animate.apply(this, how); };
      window.shown = new Set();
      const note = () => shown.add(document.querySelector(".room")?.dataset.version);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    }`);
    await begin(page, "birdhead", "Bots only");
    await page.waitForFunction(() => Number(document.querySelector<HTMLElement>(".room")?.dataset.version) >= 4);
    assert.deepEqual(await page.evaluate("[...shown].filter(Boolean).slice(0, 5)"), ["0", "1", "2", "3", "4"]);
    assert.equal(await page.evaluate("flights > 0"), reducedMotion !== "reduce");
    await page.close();
  }
});
