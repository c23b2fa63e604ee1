import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox, useHall } from "./browser";
import { begin, button, link, logWith, play, playUntil, register, takeName, version } from "./player";
import { CARDHALL } from "./server";

const hall = useHall(CARDHALL, launchFirefox);

test("in Firefox, Algolike is played to its end against a bot, and replayed", async () => {
  const page = await hall.visit();
  await begin(page, "algolike");
  await play(page);
  await logWith(page, / won[.!]$/);
  await page.locator('.prompt [href^="#/replay"]').first().click();
  await button(page, "Next").click();
  assert.equal(await version(page), 1);
  await button(page, "Back").click();
  assert.equal(await version(page), 0);
});

test("in Firefox, a round of BirdHead is played against bots", async () => {
  const page = await hall.visit();
  await begin(page, "birdhead");
  await playUntil(page, page.getByRole("log").getByText("The last cards are shown"));
  assert.match(await page.getByRole("log").innerText(), /You (played|discarded)[^]*took the trick/);
});

test("in Firefox, a deck is built and saved under a new name, and fights a duel against a bot", async () => {
  const page = await hall.visit();
  await link(page, "Decks").click();
  await button(page, "Copy").first().click();
  await page.getByLabel("Deck name").fill("Thicket");
  await button(page.locator(".entries"), /^Remove /)
    .first()
    .click();
  await button(page.locator(".entries"), /^Add /).first().click();
  await page.getByText("ready to play").waitFor();
  await button(page, "Save").click();
  await register(page, "Aoi");
  await button(page, "Play with it").click();
  await button(page, "Play").click();
  await play(page);
  assert.match(await page.getByRole("log").innerText(), /You (summoned|played)[^]* won[.!]$/);
  await link(page, "Decks").click();
  await page.locator(".deck-tile", { hasText: "Thicket" }).waitFor();
});

test("in Firefox, a player takes a name and invites a friend, and each sees the other's move", async () => {
  const host = await hall.visit();
  await takeName(host, "Aoi");
  await begin(host, "algolike", "A friend", "1");
  const friend = await hall.visit({}, await host.locator(".copy input").inputValue());
  await button(friend, "Join the game").click();
  for (const page of [host, friend]) {
    await page.locator(".far .offered").first().click();
    await button(page.locator(".number-pad"), "5").click();
  }
  await logWith(friend, /^Aoi asked/);
  await logWith(host, /^Guest.* asked/);
});
