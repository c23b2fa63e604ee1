import assert from "node:assert/strict";
import { test } from "node:test";
import { DeckToolService } from "@pb/deck_tool_service";
import { JAPANESE_PHONE, useHall } from "./browser";
import { copyStarter, download, isSaved, nameField, save, showDecks, storedNames } from "./builder";
import { loseFirstAnswer, rewriteRequests } from "./network";
import { answer, button, register, resign, start, takeName } from "./player";

const hall = useHall();

test("a deck is copied once by whoever has its link, until that is withdrawn", async () => {
  hall.expectsOutage = true;
  const name = "<i>Embers</i>";
  const owner = await hall.visit(JAPANESE_PHONE);
  await takeName(owner, "Aoi");
  await copyStarter(owner, name);
  await save(owner);
  const entries = await owner.locator(".entries").innerText();
  for (const method of ["ShareDeck", "WithdrawDeckLink"]) await loseFirstAnswer(owner, method);
  await button(owner, "共有").click();
  await answer(owner, "リンクを作る");
  const address = await owner.locator("dialog .copy input").inputValue();

  const friend = await hall.visit(JAPANESE_PHONE, address);
  await friend.getByRole("heading", { name }).waitFor();
  assert.equal(await friend.locator(".card-grid li").count(), (await owner.locator(".entries li").count()) + 1);
  await button(friend, "書き出す").click();
  assert.match((await download(friend)).buffer.toString(), /^First energy/);
  await friend.keyboard.press("Escape");
  await button(friend, "試し引き").click();
  await friend.locator(".sample-hand .face.dark").nth(4).waitFor();
  await friend.keyboard.press("Escape");
  await button(friend, "テスト").click();
  await friend.getByText("相手（各200戦）").waitFor();
  await friend.keyboard.press("Escape");
  await loseFirstAnswer(friend, "CopySharedDeck");
  await button(friend, "自分のデッキにコピー").click();
  await register(friend, "Ren");
  await isSaved(friend);
  assert.equal(await friend.locator(".entries").innerText(), entries);

  await showDecks(owner);
  await button(owner, "共有").click();
  assert.equal(await owner.locator("dialog .copy input").inputValue(), address);
  await answer(owner, "リンクを無効にする");
  await answer(owner, "無効にする");
  await owner.getByText("リンクを無効にしました。").waitFor();
  await friend.goto(address);
  await friend.getByText("このリンクのデッキはありません。").waitFor();
  assert.deepEqual(await storedNames(friend), [name]);
  assert.ok(!hall.requests.some((url) => url.includes(address.slice(-32))));
});

test("the builder deals hands from the unsaved list, tests it against the starters, and shows its record", async () => {
  const page = await hall.visit({}, `${hall.server.url}#/decks/new`);
  const close = () => answer(page, "Close");
  const rows = async () => {
    await page.locator("dialog table").waitFor();
    return page.locator("dialog :is(tbody, tfoot) tr").allInnerTexts();
  };
  await button(page, "Sample hands").click();
  await page.getByText("A hand is dealt from a deck of 5 to 200 known cards.").waitFor();
  await close();
  await button(page.locator(".card-grid"), "Add Acorn Kid").click({ clickCount: 5 });
  await page.getByText("mean 1.0").waitFor();
  await button(page, "Sample hands").click();
  await page.locator(".sample-hand .face").first().waitFor();
  assert.deepEqual(await page.locator(".sample-hand .title").allInnerTexts(), Array(5).fill("Acorn Kid"));
  await Promise.all([page.waitForResponse("**/DealSampleHands"), answer(page, "Deal again")]);
  await close();
  await button(page, "Test").click();
  await page.getByText("Only a legal deck can be tested.").waitFor();
  await close();

  await takeName(page, "Aoi");
  await showDecks(page);
  await button(page, "Copy").last().click();
  await answer(page, "Throw it away");
  await nameField(page).fill("Embers");
  await rewriteRequests(page, DeckToolService.method.testDeck, (request) => (request.games = 20));
  await button(page, "Test").click();
  const first = await rows();
  assert.deepEqual(
    first.map((row) => /^(.+)\t\d+%\t\d+% to \d+%$/.exec(row)?.[1]),
    ["Deepwood Bulwark", "Wildfire Charge", "Turning Tide", "Twilight Bargain", "All of them"],
  );
  await answer(page, "Try other deals");
  assert.notDeepEqual(await rows(), first);
  await close();

  await save(page);
  const builder = page.url();
  await button(page, "Play with it").click();
  await start(page);
  await resign(page);
  await showDecks(page);
  await button(page, "Record").click();
  const tallies = async () => (await rows()).map((row) => row.split("\t").slice(1).join("-"));
  assert.deepEqual(await tallies(), ["0-1-0", "0-1-0", "0-0-0"]);
  await page.goto(builder);
  await button(page.locator(".card-grid"), "Add Acorn Kid").click();
  await save(page);
  await button(page, "Record").click();
  assert.deepEqual(await tallies(), ["0-1-0", "0-0-0", "0-0-0"]);
});
