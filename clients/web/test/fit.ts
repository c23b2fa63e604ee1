import type { Page } from "playwright-core";

export const PHONE_SIZES = [
  { width: 320, height: 568 },
  { width: 375, height: 553 },
  { width: 390, height: 720 },
  { width: 740, height: 340 },
];

/** Says which of these elements are off the screen or covered, while the page is at its top. */
export function outOfView(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((elements) => {
    scrollTo(0, 0);
    return elements.flatMap((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const name = `${element.className || element.tagName} "${element.textContent}"`;
      if (Math.min(width, height) < (element.matches(".offered, .button, label") ? 20 : 10)) {
        return `${name} is only ${Math.round(width)}×${Math.round(height)}`;
      }
      const points = [
        [left + width / 2, top + height / 2],
        [left + width / 2, top + 2],
        [left + width / 2, top + height - 2],
        [left + 2, top + height / 2],
        [left + width - 2, top + height / 2],
      ];
      const other = points.map(([x = 0, y = 0]) => document.elementFromPoint(x, y)).find((at) => !element.contains(at));
      return other === undefined
        ? []
        : `${name} is ${other ? `under ${other.className || other.tagName}` : "off the screen"}`;
    });
  });
}

/** Says what reaches past the side of the screen or of its panel, unless it is in a box that scrolls. */
export function spilling(page: Page): Promise<string[]> {
  return page.locator("#app :not(svg *, option, .unseen, .cover *)").evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, right, width } = element.getBoundingClientRect();
      for (let box = element.parentElement; box && !box.matches("main, dialog > *"); box = box.parentElement) {
        if (getComputedStyle(box).overflowX !== "visible") return [];
      }
      const frame = element.parentElement?.closest(".panel, dialog, #app")?.getBoundingClientRect();
      const spills = frame && width > 1 && (left < frame.left - 1 || right > frame.right + 1);
      return spills ? `${element.className || element.tagName} "${element.textContent?.slice(0, 30)}" spills` : [];
    }),
  );
}
