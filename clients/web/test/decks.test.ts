import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DeckService } from "@pb/deck_service";
import { testInBothLanguages, useHall } from "./browser";
import { copyStarter, download, nameField, ownDecks, save, showDecks } from "./builder";
import { loseAnswers, loseFirstAnswer, rewriteRequests } from "./network";
import { answer, button, link, register, takeName } from "./player";

const hall = useHall();

test("a deck is built with live problems, outlives a reload, is played with, and is deleted", async () => {
  const page = await hall.visit();
  await link(page, "Decks").click();
  await button(page, "New deck").click();
  await page.getByLabel("Deck name").fill("<b>Embers</b>");
  await page.getByLabel("Element").selectOption("FIRE");
  await page.locator(".problem", { hasText: /first energy/ }).waitFor();
  await button(page, /^Choose /)
    .first()
    .click();
  const adders = await button(page.locator(".card-grid"), /^Add /).all();
  for (const add of adders.slice(0, 14)) await add.click({ clickCount: 3 });
  await adders[0]?.click();
  await page.locator(".problem", { hasText: /at most 3/ }).waitFor();
  await button(page.locator(".card-grid"), /^Remove /)
    .first()
    .click();
  await page.reload();
  await page.getByText("42 cards ready to play").waitFor();
  assert.equal(
    (await page.locator(".curve small").allInnerTexts()).reduce((sum, count) => sum + Number(count), 0),
    42,
  );

  await button(page, "Save").click();
  await register(page, "Aoi");
  await button(page, "Play with it").click();
  await button(page, "Play").click();
  await page.getByText("You brought a deck of 42 cards.").waitFor();
  assert.equal(await page.locator(".duel-hand .face.fire").count(), 5);

  await link(page, "Decks").click();
  await button(page, "Delete").click();
  await button(page.getByRole("dialog", { name: "Delete “<b>Embers</b>”?" }), "Delete").click();
  await link(page, "Edit").waitFor({ state: "detached" });
});

test("a copied starter is exported in English, and reads back equal from a file and from a paste", async () => {
  const page = await hall.visit({}, `${hall.server.url}#/decks`);
  await button(page, "Copy").first().click();
  await page.getByText("ready to play").waitFor();
  const entries = await page.locator(".entries").innerText();
  await button(page, "Export").click();
  const text = (await download(page)).buffer.toString();
  assert.match(text, /^2x Acorn Kid$/m);
  await page.getByRole("radio", { name: "JSON" }).check();
  assert.deepEqual(JSON.parse((await download(page)).buffer.toString()).first_energy, [
    { name: "Pulse of New Leaves" },
  ]);

  const utf16 = { name: "saved.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${text}`, "utf16le") };
  for (const source of ["file", "paste"]) {
    const other = await hall.visit({}, `${hall.server.url}#/decks`);
    await button(other, "Import").click();
    if (source === "file") {
      await other.getByLabel("Or choose a file").setInputFiles(utf16);
    } else {
      await other.getByLabel("Paste a list").fill("2 No Such Card");
      await other.locator(".problem", { hasText: /line 1.*No Such Card/i }).waitFor();
      await other.getByLabel("Paste a list").fill(text);
    }
    await button(other, /^Open in the builder/).click();
    await other.getByText("ready to play").waitFor();
    assert.equal(await other.locator(".entries").innerText(), entries);
  }
});

test("a designer's card is found by its reading, shows its picture, and its text stays text", async () => {
  const { folder } = hall.server;
  const effects = "<script>alert(1)</script><b>bold</b>";
  const card = {
    id: "X-1",
    pictures_path: "新 1.png",
    card_type: "tactics",
    name: "試作品",
    furigana: "しさくひん",
    effects,
  };
  writeFileSync(join(folder, "cards.json"), JSON.stringify([card]));
  mkdirSync(join(folder, "pictures"));
  const painter = await hall.visit({ viewport: { width: 50, height: 70 } });
  await painter.screenshot({ path: join(folder, "pictures", card.pictures_path) });
  await painter.close();
  await hall.server.restart(["--cards", join(folder, "cards.json"), "--pictures", join(folder, "pictures")]);

  const page = await hall.visit({}, `${hall.server.url}#/decks/new`);
  await page.getByLabel("Search cards").fill("ｼｻｸ");
  await page.locator(".card-grid .piece").click();
  const dialog = page.getByRole("dialog", { name: card.name });
  assert.equal(await dialog.locator(".effects").innerText(), effects);
  await dialog.getByText("The server does not enforce this text.").waitFor();
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>("dialog img")?.naturalWidth === 50);
});

test("a deck is created, changed and deleted once each, though every first answer is lost", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await takeName(page, "Aoi");
  for (const method of ["CreateDeck", "UpdateDeck", "DeleteDeck"]) await loseFirstAnswer(page, method);
  await copyStarter(page, "Embers");
  await save(page);
  for (const name of ["Ashes", "Cinders"]) {
    await nameField(page).fill(name);
    await save(page);
  }
  await showDecks(page);
  await link(page, "Edit").waitFor();
  assert.deepEqual(await ownDecks(page).locator("h3").allInnerTexts(), ["Cinders"]);
  await button(page, "Delete").click();
  await answer(page, "Delete");
  await link(page, "Edit").waitFor({ state: "detached" });
  assert.equal(await page.locator(".notice.bad").count(), 0);
});

test("a deck that is changed after a lost answer and a reload is still one deck", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  await takeName(page, "Aoi");
  const { lost, mend } = await loseAnswers(page, "CreateDeck");
  await copyStarter(page, "Embers");
  await button(page, "Save").click();
  await lost;
  await page.reload();
  mend();
  await nameField(page).fill("Ashes");
  await save(page);
  await showDecks(page);
  await link(page, "Edit").first().waitFor();
  assert.deepEqual(await ownDecks(page).locator("h3").allInnerTexts(), ["Ashes"]);
});

testInBothLanguages("damaged decks are listed, on short pages too, and deleted or rebuilt", async ({ t, device }) => {
  hall.expectsOutage = true;
  const page = await hall.visit(device);
  await takeName(page, "Aoi");
  for (const name of ["Lost", "Sound", "Mended"]) {
    await copyStarter(page, name);
    await save(page);
  }
  await hall.server.execute("UPDATE decks SET list = x'ff' WHERE name != 'Sound'");
  await rewriteRequests(page, DeckService.method.listDecks, (request) => (request.pageSize = 2));
  await showDecks(page);
  const damage = t("This deck is damaged", "このデッキは壊れていて");
  const damaged = ownDecks(page).filter({ hasText: damage });
  await damaged.first().waitFor();
  assert.deepEqual(await damaged.locator("h3").allInnerTexts(), ["Lost", "Mended"]);
  assert.deepEqual(await damaged.first().getByRole("button").allInnerTexts(), [t("Delete", "削除")]);

  await button(damaged.first(), t("Delete", "削除")).click();
  await answer(page, t("Delete", "削除する"));
  await page.getByRole("heading", { name: "Lost" }).waitFor({ state: "detached" });
  await damaged.getByRole("link", { name: t("Edit", "編集") }).click();
  await page.locator(".editor").getByText(damage).waitFor();
  await page.locator(".choose").first().click();
  await button(page, t("Save", "保存")).click();
  await page.getByText(damage).waitFor({ state: "detached" });
  await showDecks(page);
  await ownDecks(page).first().waitFor();
  assert.deepEqual(await ownDecks(page).locator("h3").allInnerTexts(), ["Sound", "Mended"]);
  assert.equal(await damaged.count(), 0);
});
