import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { button } from "./player";

export const showDecks = (page: Page) => page.goto(new URL("#/decks", page.url()).href);
export const ownDecks = (page: Page) => page.locator(".deck-tiles").first().locator(".deck-tile");
export const nameField = (page: Page) => page.getByLabel(/^(Deck name|デッキ名)$/);
export const pressSave = (page: Page) => button(page, /^(Save|保存)$/).click();

/** Waits until the legal deck in the builder is stored, and nothing in it is unsaved. */
export async function isSaved(page: Page): Promise<void> {
  await page.getByRole("button", { name: /^(Play with it|これで遊ぶ)$/, disabled: false }).waitFor();
  await page.waitForURL((url) => url.hash !== "#/decks/new");
}

export async function save(page: Page): Promise<void> {
  await pressSave(page);
  await isSaved(page);
}

export async function copyStarter(page: Page, name: string): Promise<void> {
  await showDecks(page);
  await button(page, /^(Copy|コピー)$/)
    .last()
    .click();
  await nameField(page).fill(name);
}

export async function storedNames(page: Page): Promise<string[]> {
  await showDecks(page);
  await page.locator(".deck-tile").first().waitFor();
  return ownDecks(page).locator("h3").allInnerTexts();
}

/** Presses the export dialog's button, and gives the file. */
export async function download(page: Page): Promise<{ name: string; buffer: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, /^(Download|ダウンロード)$/).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
}
