import type { Page } from "playwright-core";

/** What one who follows the stars presses next, in order of urgency. A selected card has been pressed already. */
const STARRED = [
  ".prompt .button.hinted",
  ".piece.hinted.offered:not(.selected)",
  ".prompt .primary:not([aria-disabled=true])",
];

/** Reads each lesson and follows each star to the end of the game. Gives what it has read, and its number of presses. */
export async function followGuide(page: Page) {
  const [lessons, coach] = [new Set<string>(), page.locator(".coach")];
  for (let presses = 0; ; presses += 1) {
    const found = await page.waitForFunction(
      (starred) => {
        if (document.querySelector(".ranking")) return "over";
        if (!document.querySelector(".prompt.asking") || !document.querySelector(".hinted")) return false;
        return [".coach button.primary", ...starred].find((selector) => document.querySelector(selector));
      },
      STARRED,
      { polling: 10 },
    );
    lessons.add(await coach.getByRole("status").innerText());
    const next = String(await found.jsonValue());
    if (next === "over") return { lessons: [...lessons], presses };
    await page.locator(next).first().click();
  }
}
