import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { JAPANESE_PHONE, testInBothLanguages, useHall } from "./browser";
import {
  copyStarter,
  download,
  isSaved,
  nameField,
  ownDecks,
  pressSave,
  save,
  showDecks,
  storedNames,
} from "./builder";
import { outOfView } from "./fit";
import { loseAnswers } from "./network";
import { answer, button, link, register, resign, signIn, start, takeName } from "./player";

const hall = useHall();

const status = (page: Page, text: string | RegExp) => page.locator(".deck-status").getByText(text).waitFor();

/** Where each control of the builder is on the screen. */
function places(page: Page): Promise<string[]> {
  return page
    .locator(".editor :is(button, input, select)")
    .evaluateAll((controls) => controls.map((control) => JSON.stringify(control.getBoundingClientRect())));
}

testInBothLanguages("no control moves as cards and problems come and go, and both stay in view", async (reader) => {
  const { t, device } = reader;
  hall.expectsOutage = true;
  const page = await hall.visit(device);
  await copyStarter(page, "Embers");
  await status(page, t("ready to play", "対戦できます"));
  const row = page.locator(".entries li").first();
  const [name, copies] = [await row.locator(".plain").innerText(), Number(await row.locator("b").innerText())];
  const [minus, plus] = [row.locator(".stepper button").first(), row.locator(".stepper button").last()];
  await minus.hover();
  const before = await places(page);

  await minus.click({ clickCount: copies + 1 });
  await status(page, t(`add ${copies}.`, `デッキが${40 - copies}枚です`));
  assert.deepEqual(await places(page), before);
  await plus.click({ clickCount: 10 });
  await status(page, t(`10 of “${name}”`, `「${name}」が10枚`));
  assert.deepEqual(await places(page), before);
  assert.deepEqual(await page.locator(".entries li:has([role=img]) .plain").allInnerTexts(), [name]);
  assert.equal(/^[ -~]+$/.test(name), !device.locale);
  assert.deepEqual(await outOfView(page, ".deck-status :is(b, .problem, .primary)"), []);

  await minus.click({ clickCount: 10 - copies });
  await status(page, t("ready to play", "対戦できます"));
  await page.context().setOffline(true);
  await page.locator(".card-grid .stepper.used button").first().click();
  await page.locator(".notice.stalled").waitFor();
  assert.equal(await page.locator(".deck-status > p").innerText(), t("39 cards not checked", "39枚 未確認"));
  await page.context().setOffline(false);
  await status(page, t("1 problem", "問題1件"));

  await button(page, t("Revert", "元に戻す")).click();
  await answer(page, t("Throw them away", "破棄する"));
  assert.deepEqual(await storedNames(page), []);
  assert.equal(await page.locator('[href="#/decks/new"]').count(), 0);
});

test("a draft can be saved after another device has saved or deleted its deck, or taken its name", async () => {
  hall.expectsOutage = true;
  const [page, other] = [await hall.visit(), await hall.visit()];
  await signIn(other, await takeName(page, "Aoi"));
  await copyStarter(page, "Embers");
  await save(page);
  const address = page.url();
  const renameElsewhere = async (name: string) => {
    await showDecks(other);
    await link(other, "Edit").click();
    await nameField(other).fill(name);
    await save(other);
  };

  await renameElsewhere("Theirs");
  await nameField(page).fill("Mine");
  await pressSave(page);
  await page.getByText("The stored deck is “Theirs”, with 40 cards.").waitFor();
  await answer(page, "Never mind");
  await pressSave(page);
  await answer(page, "Overwrite");
  await isSaved(page);
  assert.deepEqual([page.url(), await storedNames(other)], [address, ["Mine"]]);

  // The save lands unanswered, the other device saves over it, and the draft goes on.
  const { lost, mend } = await loseAnswers(page, "UpdateDeck");
  await nameField(page).fill("Ashes");
  await pressSave(page);
  await lost;
  await page.reload();
  mend();
  await renameElsewhere("Theirs");
  await pressSave(page);
  await answer(page, "Keep both");
  await page.waitForURL((url) => url.href !== address);
  assert.deepEqual(await storedNames(other), ["Theirs", "Ashes"]);

  await nameField(page).fill("Cinders");
  await button(other, "Delete").last().click();
  await answer(other, "Delete");
  await other.getByText("Ashes", { exact: true }).waitFor({ state: "detached" });
  await showDecks(page);
  await link(page, "Go on with your unsaved deck “Cinders”").click();
  await pressSave(page);
  await answer(page, "Save as a new deck");
  await isSaved(page);

  await showDecks(page);
  await button(page, "New deck").click();
  await nameField(page).fill(" Theirs ");
  await pressSave(page);
  await answer(page, "Overwrite");
  await page.waitForURL(address);
  assert.deepEqual(await storedNames(page), ["Theirs", "Cinders"]);
  await ownDecks(page).first().getByText("0 cards not legal yet").waitFor();

  await copyStarter(page, "Cinders");
  await pressSave(page);
  await answer(page, "Keep both");
  await isSaved(page);
  assert.deepEqual(await storedNames(page), ["Theirs", "Cinders", "Cinders (2)"]);
});

test("a slow export has the chosen format; an import is kept, has notes, and takes a free name", async () => {
  const page = await hall.visit(JAPANESE_PHONE, `${hall.server.url}#/decks`);
  await button(page, "書き出す").first().click();
  const text = (await download(page)).buffer.toString();
  assert.ok(text.includes("どんぐり小僧"));
  const held = page.waitForRequest("**/ExportDeck");
  let release = () => {};
  await page.route("**/ExportDeck", (route) => void (release = () => void route.continue()));
  await page.getByRole("radio", { name: "CSV" }).check();
  await held;
  assert.ok(await button(page, "ダウンロード").isDisabled());
  release();
  const sheet = await download(page);
  assert.match(sheet.name, /\.csv$/);
  assert.match(sheet.buffer.toString(), /^\ufeff"Count","Name"/);
  await page.keyboard.press("Escape");

  const openImport = () => button(page, "読み込む").click();
  const pasted = `${text}\n//Sideboard\n2 Glass Cat`;
  await openImport();
  await page.locator("dialog textarea").fill(pasted);
  await page.mouse.click(2, 2);
  await page.locator(".notes", { hasText: "サイドボードの2枚" }).waitFor();
  await page.getByText("40枚 対戦できます").waitFor();
  await page.keyboard.press("Escape");
  await openImport();
  assert.equal(await page.locator("dialog textarea").inputValue(), pasted);

  const file = page.locator("dialog [type=file]");
  await file.setInputFiles({ name: "film.mp4", mimeType: "video/mp4", buffer: Buffer.alloc(5 << 20) });
  await page.locator(".findings .problem", { hasText: "大きすぎ" }).waitFor();
  const name = sheet.name.replace(".csv", "");
  for (const isFirst of [true, false]) {
    await file.setInputFiles({ ...sheet, mimeType: "text/csv" });
    await answer(page, "ビルダーで開く");
    await pressSave(page);
    if (isFirst) await register(page, "Aoi");
    await isSaved(page);
    await showDecks(page);
    await openImport();
  }
  assert.deepEqual(await ownDecks(page).locator("h3").allInnerTexts(), [name, `${name} (2)`]);

  await page.goto(`${hall.server.url}#/new/duel`);
  const namesakes = page.getByLabel("あなたのデッキ").locator("option", { hasText: name });
  await namesakes.first().waitFor({ state: "attached" });
  assert.deepEqual(await namesakes.allTextContents(), [`スターター：${name}`, name, `${name} (2)`]);
});

test("search finds a card by any word that is shown of it, and two printings are told apart", async () => {
  const fighter = { pictures_path: "", card_type: "fighter", name: "幻獣", name_en: "Chimère", element: "AQUA" };
  const cards = ["X-1", "X-2"].map((id) => ({ ...fighter, id, energy: 1, power: 500, tags: ["竜"] }));
  writeFileSync(join(hall.server.folder, "cards.json"), JSON.stringify(cards));
  await hall.server.restart(["--cards", join(hall.server.folder, "cards.json")]);
  const page = await hall.visit({}, `${hall.server.url}#/decks/new`);
  const found = () => page.locator(".card-grid .unseen:first-child:not(.face *)").allTextContents();
  const search = page.getByLabel("Search cards");
  for (const [words, filter, option] of [
    ["first energy", "Type", "First energy"],
    ["tactics", "Type", "Tactics"],
    ["タクティクス", "Type", "Tactics"],
    ["aqua", "Element", "AQUA"],
  ] as const) {
    await page.getByLabel(filter, { exact: true }).selectOption(option);
    const filtered = await found();
    await search.fill(words);
    assert.ok(filtered.length > 0);
    assert.deepEqual(await found(), filtered);
    await search.clear();
    await page.getByLabel(filter, { exact: true }).selectOption("Any");
  }

  await search.fill("chimere dragon");
  await page.getByLabel("Cost", { exact: true }).selectOption("1");
  assert.deepEqual(await page.locator(".printing").allInnerTexts(), ["X-1", "X-2"]);
  for (const id of ["X-1", "X-2"]) await button(page.locator(".card-grid"), `Add Chimère (${id})`).dblclick();
  await status(page, "4 of “Chimère”");
  const marked = page.locator(".entries li:has([role=img]) .plain");
  assert.deepEqual(await marked.allInnerTexts(), ["Chimère (X-1)", "Chimère (X-2)"]);
});

test("a set-up or rematch whose deck is illegal or gone says so, and deals nothing", async () => {
  const page = await hall.visit();
  await takeName(page, "Aoi");
  await copyStarter(page, "Embers");
  await save(page);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(page, "Play with it").click();
  await start(page);
  await resign(page);
  await page.getByLabel("Your deck").selectOption("Embers");
  const table = page.url();

  await button(tab.locator(".entries"), /^Remove /)
    .first()
    .click();
  await pressSave(tab);
  await tab.getByText("Saved.").waitFor();
  await button(page, "Rematch").click();
  await page.getByText("That deck is not legal.").waitFor();
  assert.equal(page.url(), table);
  await page.goto(`${hall.server.url}#/new/duel`);
  await page.getByText("This deck is no longer legal.").waitFor();
  assert.equal(await page.getByLabel("Your deck").inputValue(), "Embers");

  await showDecks(tab);
  await button(tab, "Delete").click();
  await answer(tab, "Delete");
  await link(tab, "Edit").waitFor({ state: "detached" });
  await page.reload();
  await page.getByText("The deck that you chose is gone.").waitFor();
  await start(page);
  await page.locator(".notice", { hasText: "There is no such deck." }).waitFor();
  await page.getByLabel("Your deck").selectOption("Any starter");
  await start(page);
  await button(page, "Resign").waitFor();
});
