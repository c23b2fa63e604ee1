import assert from "node:assert/strict";
import { test } from "node:test";
import { testInBothLanguages, useHall } from "./browser";
import { followGuide } from "./learner";
import { outOfView, PHONE_SIZES } from "./fit";
import { button, link, play, resign } from "./player";

const hall = useHall();

const COURSES = [
  { title: "Algolike", ideas: [/0 to 11/, /sorted/, /right guess/, /wrong guess/, /Narrow/], mostPresses: 20 },
  { title: "BirdHead", ideas: [/last card/, /You lead/, /To match/, /as a discard/, /minus points/], mostPresses: 60 },
  {
    title: "Energy Duel",
    ideas: [/X zone/, /energy/, /summon/, /sick/, /tactics/, /Attack!/, /can guard/, /lost a battle/, /X-skill/],
    mostPresses: 80,
  },
];

for (const { title, ideas, mostPresses } of COURSES) {
  test(`one who follows the guide to ${title} meets its ideas, and wins a short game`, async () => {
    const page = await hall.visit();
    await button(page, `Learn ${title}`).click();
    const { lessons, presses } = await followGuide(page);
    for (const idea of ideas) assert.match(lessons.join("\n"), idea);
    assert.match(lessons.at(-1) ?? "", /You won/);
    assert.ok(presses <= mostPresses, `${presses} presses`);
    await link(page, "Play a real game").click();
    await page.getByRole("radio", { name: "A bot", exact: true }).waitFor();
  });
}

testInBothLanguages("a guide outlasts a reload and moves that it did not suggest", async ({ t, device }) => {
  const page = await hall.visit(device);
  await button(page, t("Learn Algolike", "アルゴライクを練習")).click();
  const lesson = page.locator(".coach").getByRole("status");
  await button(page, t("Go on", "次へ")).click();
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    assert.deepEqual(await outOfView(page, ".coach > *, .number-hand .piece, .question"), []);
  }
  await page.reload();
  await lesson.getByText(t("sorted", "小さい順")).waitFor();
  const read = new Set<string>();
  await play(page, async (target) => {
    await page.locator(".hinted").first().waitFor();
    read.add(await lesson.innerText());
    await target.click();
  });
  assert.ok(read.size > 2, [...read].join("\n"));
  await link(page, t("Play a real game", "本番で遊ぶ")).waitFor();
});

test("the guide is offered once without blocking the page, is always at hand, and can be skipped", async () => {
  const page = await hall.visit();
  await button(page, "No, thanks").click();
  await page.reload();
  await link(page, "Rules of BirdHead").click({ trial: true });
  assert.equal(await page.locator(".first-visit").count(), 0);

  await page.locator(".tile.birdhead").getByRole("button", { name: "Learn" }).click();
  await page.locator(".hinted").first().waitFor();
  await button(page, "Skip the guide").click();
  await button(page, "Hint").waitFor();
  assert.equal(await page.locator(".coach").count(), 0);
  await resign(page);
});
