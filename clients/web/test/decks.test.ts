import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useHall } from "./browser";
import { button, link, register } from "./player";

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

test("a copied starter is exported, and reads back equal from a file and from a paste", async () => {
  const page = await hall.visit({}, `${hall.server.url}#/decks`);
  await button(page, "Copy").first().click();
  await page.getByText("ready to play").waitFor();
  const entries = await page.locator(".entries").innerText();
  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const text = readFileSync(await download.path(), "utf8");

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
  await hall.server.kill();
  await hall.server.start(["--cards", join(folder, "cards.json"), "--pictures", join(folder, "pictures")]);

  const page = await hall.visit({}, `${hall.server.url}#/decks/new`);
  await page.getByLabel("Search cards").fill("ｼｻｸ");
  await page.locator(".card-grid .piece").click();
  const dialog = page.getByRole("dialog", { name: card.name });
  assert.equal(await dialog.locator(".effects").innerText(), effects);
  await dialog.getByText("The server does not enforce this text.").waitFor();
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>("dialog img")?.naturalWidth === 50);
});
