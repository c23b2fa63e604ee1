import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { useHall } from "./browser";
import { begin, button, byKeyboard, nextPress, playUntil, setUp } from "./player";

const hall = useHall();

/** Picks up a card by keyboard and drops it, in each of the two ways. */
async function dropsWithFocus(page: Page, cards: string): Promise<void> {
  const press = byKeyboard(page);
  const place = await page.locator(`${cards} .offered`).last().getAttribute("data-place");
  const card = page.locator(`.piece[data-place="${place}"]`);
  for (const drop of [() => page.keyboard.press("Enter"), () => page.keyboard.press("Escape")]) {
    await press(card);
    await button(page, "Never mind").focus();
    await drop();
    await button(page, "Never mind").waitFor({ state: "detached" });
    assert.equal(await page.locator(":focus").getAttribute("data-place"), place);
  }
}

test("BirdHead's first turn takes the keyboard to the hand, and Never mind takes it back to the card", async () => {
  const page = await hall.visit();
  await setUp(page, "birdhead", "1");
  await page.locator(".setup .primary").press("Enter");
  await page.locator(".bird-hand .offered:focus").waitFor();
  await dropsWithFocus(page, ".bird-hand");
});

test("in Algolike and the duel too, Never mind takes the keyboard back to the card", async () => {
  const algolike = await hall.visit();
  await begin(algolike, "algolike", "1");
  await nextPress(algolike);
  await dropsWithFocus(algolike, ".far");

  const duel = await hall.visit();
  await begin(duel, "duel");
  await playUntil(duel, duel.locator(".duel-hand .offered"));
  await dropsWithFocus(duel, ".duel-hand");
});

test("Never mind in a dialog takes the keyboard back to the button that opened it", async () => {
  const page = await hall.visit();
  await begin(page, "birdhead", "1");
  await nextPress(page);
  await button(page, "Resign").press("Enter");
  await button(page, "Never mind").press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").innerText(), "Resign");
});
