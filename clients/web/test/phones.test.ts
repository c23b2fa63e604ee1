import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PHONE, useHall } from "./browser";
import { algolikeDecisions, birdheadDecisions, duelDecisions, layoutDecisions } from "./decisions";
import { outOfView, PHONE_SIZES } from "./fit";
import { begin, button, nextPress } from "./player";
import { OH_HELL } from "./server";

const hall = useHall(OH_HELL);

const NEEDED = [
  ":is(.duel-hand, .bird-hand, .number-hand, .own .held) .piece",
  // A card to choose in an X zone is also laid out with the question.
  ".offered:not(.x *)",
  ".clock",
  ".x .zone-name",
  ".prompt > :not(:empty)",
  ".prompt :is(.button, label:has(input))",
].join();

/** The names that a sickness ribbon covers, and the X counts in small print. */
function illegible(page: Page): Promise<string[]> {
  return page.locator(".state, .x .zone-name small").evaluateAll((elements) =>
    elements.flatMap((element) => {
      if (!element.matches(".state"))
        return parseFloat(getComputedStyle(element).fontSize) < 18 ? "a small X count" : [];
      const title = element.closest(".piece")?.querySelector(".title");
      const [ribbon, name] = [element.getBoundingClientRect(), title?.getBoundingClientRect() ?? new DOMRect()];
      const across = Math.min(ribbon.right, name.right) - Math.max(ribbon.left, name.left);
      const down = Math.min(ribbon.bottom, name.bottom) - Math.max(ribbon.top, name.top);
      return Math.min(across, down) > 1 ? `a ribbon on ${title?.textContent}` : [];
    }),
  );
}

const TABLES = {
  "the duel": duelDecisions,
  Algolike: algolikeDecisions,
  BirdHead: birdheadDecisions,
  "a layout": layoutDecisions,
};

for (const [game, decisions] of Object.entries(TABLES)) {
  for (const locale of ["en-GB", "ja-JP"]) {
    test(`on a phone, all that a decision in ${game} needs is in view (${locale})`, async () => {
      const page = await hall.visit({ ...PHONE, locale });
      // A transparent page is laid out and hit as usual, and saves the time of painting it.
      await page.addInitScript(`onload = () => (document.documentElement.style.opacity = 0)`);
      const faults: string[] = [];
      const sizes = [...PHONE_SIZES];
      await decisions(hall, page, async (kind) => {
        // Each round begins at the size at which the last one ended, which saves a change.
        for (const size of sizes.reverse()) {
          await page.setViewportSize(size);
          const found = [
            ...(await outOfView(page, kind === "finished" ? ".prompt .button" : NEEDED)),
            ...(await illegible(page)),
          ];
          faults.push(...found.map((fault) => `${kind}, ${size.width}×${size.height}: ${fault}`));
        }
      });
      assert.deepEqual(faults, []);
    });
  }
}

test("the rules open at their top, and their close button stays in view", async () => {
  const page = await hall.visit(PHONE);
  await begin(page, "duel");
  await nextPress(page);
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    await button(page, "Rules").click();
    assert.deepEqual(await outOfView(page, "dialog :is(.close, .rules > :first-child)"), []);
    await page.locator(".rules > :last-child").scrollIntoViewIfNeeded();
    assert.deepEqual(await outOfView(page, "dialog .close"), []);
    await button(page, "Close").click();
  }
});
