import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

export const button = (page: Page | Locator, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

/** From the start page to the set-up page, where it ticks the labels `choices`. */
export async function setUp(page: Page, game: string, ...choices: string[]): Promise<void> {
  await page.locator(`.tile [href="#/new/${game}"]`).click();
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).last().check();
}

export const start = (page: Page) => page.locator(".setup .primary").click();

/** From the start page to the table. */
export async function begin(page: Page, game: string, ...choices: string[]): Promise<void> {
  await setUp(page, game, ...choices);
  await start(page);
}

/** Waits until the log has such a line, and gives the whole log. */
export async function logWith(page: Page, line: string | RegExp): Promise<string> {
  await page.getByRole("log").getByText(line).first().waitFor();
  return page.getByRole("log").innerText();
}

export async function register(page: Page, name: string): Promise<void> {
  await page.getByRole("textbox", { name: /^(Name|名前)$/ }).fill(name);
  await button(page, /^(Continue|決定)$/).click();
}

export const account = (page: Page) => page.locator(".account");

/** Waits for the key that the page says to keep, says that it is kept, and gives it. */
export async function keepKey(page: Page): Promise<string> {
  const key = await page.locator(".new-key input").inputValue();
  await button(page, /^(I have kept it|保管しました)$/).click();
  return key;
}

/** Makes a guest a player, and gives their key. */
export async function takeName(page: Page, name: string): Promise<string> {
  await account(page).click();
  await register(page, name);
  return keepKey(page);
}

/** Types a key letter by letter, which a length limit on the field would stop. */
export async function signIn(page: Page, key: string): Promise<void> {
  await account(page).click();
  await page.getByRole("radio", { name: /^(I have a key|キーを持っている)$/ }).check();
  await page.getByLabel(/^(Key|キー)$/).pressSequentially(key);
  await button(page, /^(Continue|決定)$/).click();
}

/** Presses a button of the open dialog. */
export function answer(page: Page, name: string): Promise<void> {
  return button(page.getByRole("dialog"), name).click();
}

export async function resign(page: Page): Promise<void> {
  await button(page, /^(Resign|投了)$/).click();
  await button(page.getByRole("dialog"), /^(Resign|投了する)$/).click();
  await page.locator(".ranking").waitFor();
}

export async function version(page: Page): Promise<number> {
  return Number(await page.locator(".room").getAttribute("data-version"));
}

/** What an eager player presses next, best first. It keeps its hand, plays what it can, and attacks the S zone. */
const HABITS = [
  ".prompt .primary:not([aria-disabled=true])",
  ".number-pad .button:not(.unlikely)",
  ".far .zone.s .target",
  ".prompt .offered",
  ".offered",
  ".prompt .button:not(.never-mind, [aria-disabled=true])",
];

/** Waits for a question and gives the next thing to press, or nothing once the game is over. */
export async function nextPress(page: Page): Promise<Locator | undefined> {
  const found = await page.waitForFunction(
    (habits) => {
      if (document.querySelector(".ranking")) return "over";
      return document.querySelector(".prompt.asking") && habits.find((habit) => document.querySelector(habit));
    },
    HABITS,
    { polling: 10 },
  );
  const habit = await found.jsonValue();
  return habit === "over" ? undefined : page.locator(String(habit)).first();
}

type Press = (target: Locator) => Promise<unknown>;

/** Plays until the game is over, or `enough` says so. */
export async function play(page: Page, press: Press = (target) => target.click(), enough?: () => Promise<boolean>) {
  for (let target = await nextPress(page); target && !(await enough?.()); target = await nextPress(page)) {
    await press(target);
  }
}

export function playUntil(page: Page, shown: Locator): Promise<void> {
  return play(page, undefined, async () => (await shown.count()) > 0);
}

/** Reaches a control with Tab alone, and presses Enter. */
export function byKeyboard(page: Page) {
  return async (target: Locator) => {
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs += 1) {
      assert.ok(tabs < 60, "Tab never reaches the control");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
}
