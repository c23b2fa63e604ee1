import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { testInBothLanguages, useHall } from "./browser";
import { answer, begin, button, nextPress, play, version } from "./player";

const hall = useHall();

/** The seconds that the player's clock shows: for this decision, and in reserve. */
async function clock(page: Page): Promise<number[]> {
  const times = (await page.locator(".clock").innerText()).matchAll(/(\d+):(\d+)/g);
  return [...times].map(([, minutes, seconds]) => Number(minutes) * 60 + Number(seconds));
}

test("an outage costs no time on the clock, and its notice goes before the stream's first heartbeat", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await begin(page, "algolike", "1", "60 s + 5 min");
  await page.locator(".clock.running").waitFor();
  await hall.server.kill();
  await page.getByText("Reconnecting…").waitFor();
  const [before = 0] = await clock(page);
  const outageSeconds = 10;
  await page.waitForTimeout(outageSeconds * 1000);
  assert.equal((await clock(page))[0], before, "the clock stands still");

  // No stream answers from here on, so the page cannot be waiting for one.
  await page.route("**/WatchGame", () => {});
  await hall.server.start();
  await page.getByText("Reconnecting…").waitFor({ state: "detached" });
  await page.locator(".clock.running").waitFor();
  const [after = 0, reserve] = await clock(page);
  assert.ok(after > before - outageSeconds + 2, `${before} s became ${after} s`);
  assert.equal(reserve, 300);
});

test("a device whose own clock is wrong shows the server's time, over HTTP/2 too", async () => {
  await hall.server.restartWithTls();
  for (const hours of [-3, 3]) {
    const page = await hall.visit({ ignoreHTTPSErrors: true });
    assert.equal(await page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol"), "h2");
    await page.clock.setSystemTime(Date.now() + hours * 3_600_000);
    await begin(page, "algolike", "1", "60 s + 5 min");
    await page.locator(".clock.running", { hasText: /^(1:0[01]|0:[3-5]\d) \+ 5:00$/ }).waitFor();
    await page.close();
  }
});

testInBothLanguages("when the server has lost moves, the page says so and goes on", async ({ t, device }) => {
  hall.expectsOutage = true;
  const page = await hall.visit(device);
  await begin(page, "birdhead", "1");
  await nextPress(page);
  const shown = async () => [await version(page), await page.getByRole("log").innerText()] as const;
  const stored = await shown();
  await hall.server.copyDatabase("standby.db");
  await play(page, undefined, async () => (await version(page)) > stored[0] + 4);
  await hall.server.restart([], "standby.db");

  const notice = page.getByText(t("The server has lost the latest moves", "サーバーから直近の手の記録が失われました"));
  await notice.waitFor();
  await page.waitForFunction((log) => document.querySelector<HTMLElement>(".log")?.innerText === log, stored[1]);
  assert.deepEqual(await shown(), stored);
  await button(page, t("I see", "わかりました")).click();
  await notice.waitFor({ state: "detached" });
  await play(page, undefined, async () => (await version(page)) > stored[0]);
});

test("a page that was away starts over when other steps have taken the place of those it showed", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await begin(page, "algolike", "1");
  await nextPress(page);
  await hall.server.copyDatabase("standby.db");
  await button(page, "Suspend").click();
  await button(page, "Resume").waitFor();

  await page.route("**/cardhall.v1.*/*", (route) => route.abort());
  await hall.server.restart([], "standby.db");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(tab, "Resign").click();
  await answer(tab, "Resign");
  await tab.locator(".ranking").waitFor();
  assert.equal(await version(tab), await version(page), "only the stamp tells the two histories apart");

  await page.unrouteAll();
  await page.getByText("The server has lost the latest moves").waitFor();
  await page.getByRole("log").getByText("You resigned.").waitFor();
  assert.equal(await page.getByRole("log").innerText(), await tab.getByRole("log").innerText());
});

testInBothLanguages("when the server has lost the whole game, the page says so", async ({ t, device }) => {
  hall.expectsOutage = true;
  const page = await hall.visit(device);
  await begin(page, "algolike");
  await nextPress(page);
  await hall.server.restart([], "empty.db");
  await page.getByText(t("and your game with them", "このゲームは続けられなくなりました")).waitFor();
});
