import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GameService } from "@pb/game_service";
import { causes, reasons } from "../src/words/en";
import { testInBothLanguages, useHall } from "./browser";
import { rewriteRequests } from "./network";
import { account, answer, begin, button, link, register, start, takeName } from "./player";

const hall = useHall();

function namesIn(path: string, pattern: RegExp): string[] {
  const source = readFileSync(join(import.meta.dirname, path), "utf8");
  return [...source.matchAll(pattern)].map(([, name = ""]) => name).sort();
}

test("the client has words for each reason and cause that the server has, and for no other", () => {
  const sent = ["error", "cause"].flatMap((file) => namesIn(`../../../src/wire/${file}.rs`, /^ +\w+ = "(\w+)",$/gm));
  assert.ok(sent.includes("NO_SUCH_GAME") && sent.includes("LONG_NAME"));
  assert.deepEqual(Object.keys({ ...reasons, ...causes }).sort(), sent.sort());
});

testInBothLanguages("a refusal keeps its cause, in the player's language alone", async ({ t, device }) => {
  await hall.server.restart(["--max-player-name", "5"]);
  const page = await hall.visit(device);
  const says = (english: string, japanese: string) => page.getByText(t(english, japanese), { exact: true }).waitFor();
  await account(page).click();
  await register(page, "Aoi Sora");
  await says("A name may have 5 characters at most.", "名前は5文字までです。");
  await register(page, "A\u200boi");
  await page.getByRole("alert").getByText("U+200B").waitFor();
  await answer(page, t("Close", "閉じる"));

  await link(page, t("Decks", "デッキ")).click();
  await button(page, t("Import", "読み込む")).click();
  await page.locator("dialog textarea").fill('{"deck": [\n{"name": "a"}\n{}]}');
  await says("The JSON has a mistake at line 2.", "JSONの2行目に誤りがあります。");

  await page.goto(`${hall.server.url}#/game/0123456789abcdef`);
  await page.getByText(t("There is no such game.", "そのゲームはありません。")).waitFor();
  assert.equal(await button(page, t("Sign in", "サインイン")).count(), 0);
});

test("a guest who needs a name is offered one, on a page and in a notice, and then goes on", async () => {
  const page = await hall.visit({}, `${hall.server.url}#/seek/algolike`);
  await page.getByText("You need a name for this.").waitFor();
  await button(page, "Sign in").click();
  await register(page, "Aoi");
  await page.getByText("Seeking an opponent").waitFor();

  const guest = await hall.visit();
  await rewriteRequests(guest, GameService.method.createGame, ({ seats: [seat] }) => {
    if (seat?.deck) seat.deck.deck = { case: "id", value: "0".repeat(24) };
  });
  await begin(guest, "duel");
  await button(guest.locator(".notice"), "Sign in").click();
  await register(guest, "Ren");
  await account(guest).getByText("Ren").waitFor();
  await start(guest);
  await guest.locator(".notice", { hasText: "There is no such deck. It may have been deleted" }).waitFor();
});

test("a guest who challenges a person who has since come online is offered a name", async () => {
  const guest = await hall.visit({}, `${hall.server.url}#/new/algolike/Aoi`);
  await guest.getByText("Nobody has that name.").waitFor();
  await guest.route("**/GetProfile", () => {});
  const aoi = await hall.visit();
  await Promise.all([aoi.waitForResponse("**/OpenInbox"), takeName(aoi, "Aoi")]);
  await start(guest);
  await guest.getByText("You need a name to challenge a person.").waitFor();
  await button(guest, "Sign in").click();
  await register(guest, "Ren");
  await account(guest).getByText("Ren").waitFor();
  await start(guest);
  await aoi.getByText("challenges you").waitFor();
});
