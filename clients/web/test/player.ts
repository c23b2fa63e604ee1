import type { Locator, Page } from "playwright-core";

export const button = (page: Page | Locator, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

/** From the start page to the table. `choices` are the labels to tick on the set-up page. */
export async function begin(page: Page, game: string, ...choices: string[]): Promise<void> {
  await page.locator(`.tile.${game} .primary`).click();
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).last().check();
  await page.locator(".setup .primary").click();
}

export async function register(page: Page, name: string): Promise<void> {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, "Continue").click();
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
