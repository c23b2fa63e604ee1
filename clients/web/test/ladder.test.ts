import assert from "node:assert/strict";
import { testInBothLanguages, useHall } from "./browser";
import { begin, link, resign, takeName } from "./player";

const hall = useHall();

testInBothLanguages("a rated result leads to a ladder with one row a bot, and the provisional last", async (reader) => {
  const { t, device } = reader;
  const page = await hall.visit(device);
  await takeName(page, "Aoi");
  await begin(page, "algolike", t("Rated", "レート戦"), t("Bots at once", "すぐボットと"));
  await resign(page);
  const change = await page.locator(".rating-change").innerText();
  assert.match(change, /(Rating|レート) 25\.0 → \d+\.\d \(-\d+\.\d\)/);
  assert.ok(change.includes(t("So far: wins 0", "現在は0勝")), change);
  await link(page, t("See the ladder", "ランキングを見る")).click();

  const [names, ranks] = [page.getByRole("rowheader"), page.locator(".ladder td:first-child")];
  const own = names.filter({ hasText: `Aoi ${t("provisional", "暫定")}` });
  await own.waitFor();
  const all = await names.allInnerTexts();
  assert.match(all.at(-1) ?? "", /^Aoi/);
  assert.equal(
    await names
      .filter({ hasText: /best/ })
      .filter({ hasText: t("Hard / ", "つよい / ") })
      .count(),
    1,
  );
  assert.equal(await ranks.last().innerText(), String(all.length));

  await page.getByRole("radio", { name: t("Bots", "ボット") }).check();
  await own.waitFor({ state: "detached" });
  await names.first().waitFor();
  assert.deepEqual(await names.allInnerTexts(), all.slice(0, -1));
  await page.getByRole("radio", { name: t("People", "人間") }).check();
  await own.waitFor();
  assert.deepEqual(await ranks.allInnerTexts(), ["1"]);
  await link(page, "Aoi").click();
  await page.locator(".ratings").getByText(t("provisional", "暫定")).waitFor();
});
