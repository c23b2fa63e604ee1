import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { SeatInfoSchema, type View } from "@pb/game";
import { GameService } from "@pb/game_service";
import { LayoutCounterSchema, LayoutShape, LayoutZoneSchema } from "@pb/layout";
import type { Page } from "playwright-core";
import { PHONE, testInBothLanguages, useHall } from "./browser";
import { rewriteAnswers } from "./network";
import { button, byKeyboard, logWith, nextPress, play, setUp, start, version } from "./player";
import { OH_HELL } from "./server";

const hall = useHall(OH_HELL);
beforeEach(() => hall.server.restartForProxy());

/** Takes the first seat, which bids and leads first. `change` makes the game look like another. */
async function sit(page: Page, seats: number, tricks: number, change?: (view: View) => void): Promise<void> {
  if (change) await rewriteAnswers(page, GameService.method.watchGame, ({ view }) => view && change(view));
  await setUp(page, "oh-hell", "1");
  await page
    .getByRole("radio", { name: String(seats) })
    .first()
    .check();
  await page.getByRole("spinbutton").fill(String(tricks));
  await start(page);
  await nextPress(page);
}

const hand = (page: Page) => page.locator(".own .piece");

testInBothLanguages("a bid is offered by its label, and a card is played by a click", async ({ t, device }) => {
  const page = await hall.visit(device);
  await sit(page, 4, 3);
  assert.equal(
    await page.locator(".question").innerText(),
    t("How many tricks will you take?", "何トリック取りますか？"),
  );
  assert.deepEqual([await hand(page).count(), await page.locator(".felt .offered").count()], [3, 0]);
  await button(page, t("Hint", "ヒント")).click();
  await page.locator(".prompt .hinted").waitFor();
  // The hint may have starred this very button, which lengthens its name.
  await button(page, new RegExp(`^${t("Bid 2", "2を宣言")}`)).click();
  await page.locator(".own .offered").first().waitFor();
  assert.match(await page.locator(".own .counters").innerText(), new RegExp(t("Bid\\s2", "宣言\\s2")));
  assert.equal(await page.locator(".prompt button").count(), 0, "an action with a card has no button");

  await button(page, t("Hint", "ヒント")).click();
  const card = page.locator(".own .hinted");
  const name = (await card.locator(".plain-face").innerText()).replace(/\s/g, "");
  await card.click();
  await logWith(page, t(`You played ${name}.`, `あなたは${name}を出しました。`));
  await play(page);
  assert.equal(await page.locator(".layout-middle .caption").count(), 4);
  assert.equal(await page.locator(".layout-middle .highlighted").count(), 1);
});

test("the question, the labels and the layout follow a switch of language", async () => {
  const page = await hall.visit();
  await sit(page, 3, 1);
  await button(page, "日本語").click();
  await page.getByText("何トリック取りますか？").waitFor();
  await page.getByRole("group", { name: "切り札" }).waitFor();
  await button(page, "1を宣言").click();
  await play(page);
  assert.doesNotMatch(await logWith(page, "ゲーム終了"), /[a-z]/);
});

test("a layout is played by keyboard alone, and each question takes the focus to an answer", async () => {
  const page = await hall.visit();
  await sit(page, 3, 3);
  await byKeyboard(page)(button(page, "Bid 1"));
  for (let trick = 0; trick < 3; trick += 1) {
    await hand(page)
      .nth(3 - trick)
      .waitFor({ state: "detached" });
    await page.locator(".own .offered:focus").waitFor();
    await page.keyboard.press("Enter");
  }
  await page.locator(".ranking").waitFor();
});

test("a card that stands for several actions asks which, and a buried card's action keeps its button", async () => {
  const page = await hall.visit();
  await sit(page, 3, 2, ({ layout, decision }) => {
    if (decision?.id !== 1) return;
    const cards = [
      { face: "Buried", actions: [2] },
      { face: "Guard", actions: [0, 1] },
    ];
    layout?.zones.push(create(LayoutZoneSchema, { label: "Stock", shape: LayoutShape.PILE, cards, hidden: 5 }));
  });
  const offered = () => page.locator(".prompt .button").allInnerTexts();
  assert.match(await page.getByRole("group", { name: "Stock" }).innerText(), /^Guard\s+Guard\s+Stock 7$/);
  for (const drop of [() => button(page, "Never mind").click(), () => page.keyboard.press("Escape")]) {
    await button(page, "Guard").click();
    await page.getByText("What do you do with Guard?").waitFor();
    assert.deepEqual(await offered(), ["Bid 0", "Bid 1", "Never mind"]);
    await drop();
    await button(page, "Bid 2").waitFor();
    assert.deepEqual([await offered(), await version(page)], [["Bid 2"], 0]);
  }
  await button(page, "Guard").click();
  await button(page, "Bid 1").click();
  await logWith(page, "You bid 1.");
});

test("eight seats fit a narrow phone and a desktop, and none covers another", async () => {
  for (const device of [{ ...PHONE, viewport: { width: 360, height: 740 } }, {}]) {
    const page = await hall.visit(device);
    await sit(page, 7, 7, ({ seats, layout }) => {
      seats.push(create(SeatInfoSchema, { name: "A player whose name is as long as can be", playerId: "8" }));
      layout?.zones.push(create(LayoutZoneSchema, { seat: 7, shape: LayoutShape.HAND, hidden: 4_000_000_000 }));
      layout?.counters.push(create(LayoutCounterSchema, { seat: 7, label: "Bid", value: "3" }));
    });
    await button(page, "Bid 1").click();
    await page.locator(".own .offered").first().waitFor();
    const boxes = await page
      .locator(".layout-seat, .layout-middle, .prompt")
      .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON() as DOMRect));
    const { width = 0, height = 0 } = page.viewportSize() ?? {};
    assert.equal(boxes.length, 10);
    for (const [at, box] of boxes.entries()) {
      assert.ok(box.left >= 0 && box.right <= width && box.bottom <= height, `part ${at} is on the screen`);
      const covers = (other: DOMRect) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
      assert.equal(boxes.filter(covers).length, 1, `part ${at} covers only itself`);
    }
  }
});

test("a game with no layout is played from its text and numbered actions", async () => {
  const page = await hall.visit();
  await sit(page, 3, 2, (view) => (view.layout = undefined));
  assert.match(await page.locator(".felt pre").innerText(), /Trumps: /);
  await button(page, "3. Bid 2").click();
  await logWith(page, "You bid 2.");
  await button(page, /^1\. Play /).waitFor();
  await play(page);
  assert.equal(await page.locator(".ranking li").count(), 3);
});
