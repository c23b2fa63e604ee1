import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { testInBothLanguages, useHall } from "./browser";
import { loseAnswers, loseFirstAnswer } from "./network";
import { account, answer, begin, button, keepKey, link, register, signIn, takeName } from "./player";

const hall = useHall();

const isNamed = (page: Page, name: string) => account(page).getByText(name).waitFor();
const storedNames = (page: Page) => page.evaluate(() => Object.keys(localStorage).sort());

/** Begins a game against a bot, and gives its address. */
async function beginGame(page: Page, game: string): Promise<string> {
  await link(page, "Cardhall").click();
  await begin(page, game);
  await page.locator(".room").waitFor();
  return page.url();
}

testInBothLanguages("a new key is shown until it is kept, and signs in on another device", async ({ t, device }) => {
  const page = await hall.visit({ ...device, permissions: ["clipboard-read"] });
  await account(page).click();
  await register(page, "Aoi");
  const notice = page.getByRole("region", { name: t("Keep your key", "キーを保管してください") });
  await notice.waitFor();
  await page.reload();
  await button(notice, t("Copy", "コピー")).click();
  await page.getByText(t("Copied.", "コピーしました。")).waitFor();
  const key = await page.evaluate(() => navigator.clipboard.readText());
  await button(notice, t("I have kept it", "保管しました")).click();
  await notice.waitFor({ state: "detached" });
  await beginGame(page, "algolike");

  const other = await hall.visit(device);
  for (const wrong of ["0123", "かぎ"]) {
    await signIn(other, wrong);
    await other.getByText(t("This server does not know that key.", "このサーバーでは使えないキーです。")).waitFor();
    await answer(other, t("Close", "閉じる"));
  }
  await signIn(other, ` ${key} `);
  await isNamed(other, "Aoi");
  await other.locator(".game-row").click();
  await button(other, t("Resign", "投了")).waitFor();
  assert.equal(await other.locator(".new-key").count(), 0);
});

testInBothLanguages("signing out leaves the next user nothing, in any tab", async ({ t, device }) => {
  const page = await hall.visit(device);
  await beginGame(page, "birdhead");
  const key = await takeName(page, "Aoi");
  const game = await beginGame(page, "algolike");
  const tab = await page.context().newPage();
  await tab.goto(game);
  await button(tab, t("Resign", "投了")).waitFor();
  await link(page, t("Decks", "デッキ")).click();
  await button(page, t("New deck", "新しいデッキ")).click();
  await page.locator(".editor").waitFor();

  const signOut = t("Sign out", "サインアウト");
  await account(page).click();
  await answer(page, signOut);
  await answer(page, t("Never mind", "やっぱりやめる"));
  await account(page).click();
  await answer(page, signOut);
  await page
    .getByText(t("Unsaved changes to decks are thrown away.", "デッキの未保存の変更は破棄されます。"))
    .waitFor();
  await page.getByText(t("Show my key", "キーを表示")).click();
  assert.equal(await page.locator("dialog .copy input").inputValue(), key);
  await answer(page, signOut);
  for (const open of [page, tab]) {
    await isNamed(open, t("Guest", "ゲスト"));
    await open.locator(".hero").waitFor();
  }
  assert.deepEqual(await storedNames(page), ["cardhall.v1.pace", "cardhall.v1.session"]);
  await tab.goto(game);
  await tab.getByText(t("This seat belongs to another player", "この席は、ほかのプレイヤー")).waitFor();

  await signIn(page, key);
  await page.locator(".game-row").first().waitFor();
  assert.equal(await page.locator(".game-row").count(), 2, "the key brings back the game begun as a guest too");
});

testInBothLanguages("guest games can be left at a sign-out, and a guest can forget them", async ({ t, device }) => {
  const page = await hall.visit(device);
  await beginGame(page, "birdhead");
  await signIn(page, await takeName(await hall.visit(), "Aoi"));
  await isNamed(page, "Aoi");
  await beginGame(page, "algolike");
  await account(page).click();
  await answer(page, t("Sign out", "サインアウト"));
  await page.getByRole("checkbox", { name: t("Leave guest games", "ゲストのゲームを残す") }).check();
  await answer(page, t("Sign out", "サインアウト"));
  await page.locator(".game-row").waitFor();
  assert.deepEqual(await page.locator(".game-row b").allInnerTexts(), [t("BirdHead", "バードヘッド")]);

  const forget = t("Forget my games", "ゲームの記録を消す");
  await account(page).click();
  await answer(page, forget);
  await Promise.all([page.waitForEvent("load"), answer(page, forget)]);
  assert.deepEqual(await storedNames(page), ["cardhall.v1.pace", "cardhall.v1.session"]);
});

test("a name whose answer was lost is still the player's, also after a reload", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  const { lost, mend } = await loseAnswers(page, "Register");
  await account(page).click();
  await register(page, "Aoi");
  await lost;
  await page.reload();
  mend();
  const key = await takeName(page, "Aoi");

  const other = await hall.visit();
  await loseFirstAnswer(other, "Register");
  await takeName(other, "Ren");
  await isNamed(other, "Ren");

  const third = await hall.visit();
  await account(third).click();
  await register(third, "Aoi");
  await third.getByText("That name is taken").waitFor();
  await answer(third, "Close");
  await signIn(third, key);
  await isNamed(third, "Aoi");
});

testInBothLanguages(
  "a replaced key arrives though its answer was lost and the page reloaded",
  async ({ t, device }) => {
    hall.expectsOutage = true;
    const page = await hall.visit(device);
    const old = await takeName(page, "Aoi");
    const { lost, mend } = await loseAnswers(page, "ReplaceKey");
    const replace = t("Replace my key", "キーを作り直す");
    await account(page).click();
    await answer(page, replace);
    await answer(page, replace);
    await lost;
    await account(page).click();
    await answer(page, t("Sign out", "サインアウト"));
    await page.getByText(t("Your new key has not arrived yet.", "新しいキーがまだ届いていません。")).waitFor();
    await page.reload();
    mend();
    const key = await keepKey(page);

    const other = await hall.visit();
    await signIn(other, old);
    await other.getByText("This server does not know that key.").waitFor();
    await answer(other, "Close");
    await signIn(other, key);
    await isNamed(other, "Aoi");
  },
);

testInBothLanguages("a new name reaches another device, and a refused one is explained", async ({ t, device }) => {
  hall.expectsOutage = true;
  const [page, other] = [await hall.visit(device), await hall.visit()];
  await signIn(other, await takeName(page, "Aoi"));
  await isNamed(other, "Aoi");
  const renameTo = async (name: string) => {
    await page.getByLabel(t("New name", "新しい名前")).fill(name);
    await answer(page, t("Continue", "決定"));
  };
  await account(page).click();
  await answer(page, t("Change my name", "名前を変える"));
  await renameTo("Easy bot");
  await page.getByText(t("could be mistaken for", "紛らわしいため")).waitFor();
  await loseFirstAnswer(page, "Rename");
  await renameTo(" <b>Sora</b> ");
  await isNamed(page, "<b>Sora</b>");
  await other.reload();
  await isNamed(other, "<b>Sora</b>");
});

test("a banned player is told so and plays as a guest, and has their name back when the ban is lifted", async () => {
  hall.expectsOutage = true;
  const page = await hall.visit();
  const key = await takeName(page, "Aoi");
  await hall.server.execute("UPDATE players SET banned = TRUE");
  await page.getByText("The operator of this server has banned Aoi.").waitFor();
  await signIn(page, key);
  await page.getByText("has banned that key’s player").waitFor();
  await answer(page, "Close");
  await page.reload();
  await begin(page, "algolike");
  await button(page, "Resign").waitFor();

  await hall.server.execute("UPDATE players SET banned = FALSE");
  await page.reload();
  await page.locator(".room").waitFor();
  await isNamed(page, "Aoi");
  assert.equal(await page.getByText("has banned").count(), 0);
});
