import assert from "node:assert/strict";
import { test } from "node:test";
import { useHall } from "./browser";
import { begin, button } from "./player";

const hall = useHall();

test("a suspended clock stands at the time that is left", async () => {
  const page = await hall.visit();
  await begin(page, "algolike", "1", "60 s + 5 min");
  await page.locator(".clock.running", { hasText: /^0:5\d/ }).waitFor();
  await button(page, "Suspend").click();
  await button(page, "Resume").waitFor();
  assert.match(await page.locator(".clock:not(.running)").innerText(), /^0:[1-5]\d \+ 5:00$/);
  await button(page, "Resume").click();
  assert.match(await page.locator(".clock.running").innerText(), /^0:[1-5]\d \+ 5:00$/);
});
