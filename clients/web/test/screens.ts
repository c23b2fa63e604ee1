import { DeckToolService } from "@pb/deck_tool_service";
import { GameKind } from "@pb/game";
import type { Locator, Page } from "playwright-core";
import { onlineBot } from "./bot";
import type { Hall, Reader } from "./browser";
import { nameField, pressSave, save } from "./builder";
import type { Look } from "./decisions";
import { rewriteRequests } from "./network";
import { account, begin, button, keepKey, link, nextPress, register, resign, setUp, start } from "./player";

/** Takes a new visitor through every page and dialog. The tables' questions are in `decisions.ts`. */
export async function everyScreen(hall: Hall, page: Page, { t, device }: Reader, look: (page: Page) => Look) {
  const see = async (name: string, sign: string, on = page) => {
    await on.locator(sign).first().waitFor();
    await on.locator(".spinner").first().waitFor({ state: "detached" });
    await look(on)(name);
  };
  const go = (path: string) => page.goto(`${hall.server.url}#/${path}`);
  const visit = (path: string, sign: string) => go(path).then(() => see(path.replace(/\/\w{12,}/, ""), sign));
  const dialog = async (name: string, ...presses: Locator[]) => {
    for (const press of presses) await press.click();
    await see(`${name} dialog`, "dialog[open]");
    await page.locator("dialog .close").click();
  };
  const choose = (name: string) => page.getByRole("radio", { name, exact: true }).check();
  const owl = await onlineBot(hall.server, "Owl of the long Northern night", {
    places: 16,
    offer: { description: "Hoots." },
  });

  await see("start", ".tile");
  await page.locator(".first-visit button").first().click();
  await see("guide", ".hinted");
  await visit("nowhere", ".centred");
  await visit("rules/duel", ".rules table");
  await visit("new/duel", ".online-bots label");
  await choose(t("By name", "名前で指名"));
  await see("set-up by name", ".setup");

  await go("");
  await begin(page, "birdhead", t("A friend", "友だち"));
  await see("lobby", ".copy input");
  const friend = await hall.visit(device, await page.locator(".copy input").first().inputValue());
  await see("invite", "main .primary", friend);
  await friend.close();

  await dialog("name", account(page));
  await account(page).click();
  await register(page, "Aoi");
  await see("new key", ".new-key");
  await keepKey(page);
  await dialog("account", account(page), page.locator("dialog summary"));
  await dialog("rename", account(page), button(page, t("Change my name", "名前を変える")));
  await dialog("sign-out", account(page), button(page, t("Sign out", "サインアウト")));

  await go("");
  await setUp(page, "algolike", t("Rated", "レート戦"), t("Keep waiting", "待ち続ける"));
  await see("rated set-up", ".setup");
  await start(page);
  await page.waitForURL(/seek/);
  await look(page)("seek");
  await go("");
  await begin(page, "duel", t("Rated", "レート戦"), t("Bots at once", "すぐボットと"));
  await nextPress(page);
  await dialog("rules", button(page, t("Rules", "ルール")));
  await dialog("resign", button(page, t("Resign", "投了")));
  await button(page, t("Suspend", "中断")).click();
  await page.locator("dialog .danger").click();
  await button(page, t("Resume", "再開する")).waitFor();
  await see("suspension", ".prompt");
  await resign(page);
  await see("rated result", ".rating-change");
  await page.locator('.prompt [href^="#/replay"]').first().click();
  await see("replay", ".review:not([aria-busy=true])");
  await dialog("share", button(page, t("Share", "共有")));

  await visit("ladder/duel", ".ladder .you");
  await link(page, "Aoi").click();
  await see("own page", ".ratings");
  await page.locator(".ratings a").click();
  await see("rated games", ".game-row");
  await visit(`player/${owl.playerId}`, ".challenge-links");
  await go("");
  await see("start with games", ".game-row");

  await visit("decks", ".deck-tile");
  await button(page, t("Copy", "コピー")).first().click();
  await nameField(page).fill("Thicket");
  await save(page);
  await dialog("export", button(page, t("Export", "書き出す")));
  await dialog("card", page.locator(".entries .plain").last());
  await dialog("sample hand", button(page, t("Sample hands", "試し引き")));
  await rewriteRequests(page, DeckToolService.method.testDeck, (request) => (request.games = 2));
  await dialog("test", button(page, t("Test", "テスト")));
  await dialog("record", button(page, t("Record", "戦績")));
  await button(page, t("Share", "共有")).click();
  await button(page, t("Make a link", "リンクを作る")).click();
  await see("deck link dialog", "dialog .copy");
  await page.goto(await page.locator("dialog .copy input").inputValue());
  await see("shared deck", ".shared-deck");
  await go("decks");
  await button(page, t("Import", "読み込む")).click();
  await page.locator("dialog textarea").fill("4 Acorn Kid\n3 Lava Boxer\n2 Glas Kat\nSideboard\n2 Glass Cat");
  await see("import dialog", ".notes li");
  await button(page, t("Open in the builder", "ビルダーで開く")).click();
  await see("deck builder", ".entries .faulty");
  await nameField(page).fill("Thicket");
  await pressSave(page);
  await dialog("overwrite");

  await visit("tournaments/new", "main .primary");
  const terms = { kind: GameKind.ALGOLIKE, seats: 2, games: 1, clock: { perDecision: { seconds: 600n } }, wait: {} };
  const open = await owl.tournaments.createTournament({ terms, players: ["easy", "@Aoi"], byCode: true });
  await see("invitation", ".challenges li");
  await page.locator(".challenges .close").click();
  await go(`enter/${open.tournament?.code}`);
  await see("tournament entry", "main .primary");
  const played = await owl.tournaments.createTournament({ terms, players: ["easy", "normal", "random"] });
  await visit(`tournament/${played.tournament?.id}`, ".cross .ahead");
  await dialog("pairing", page.locator(".cross button").first());
  await visit("tournaments", ".tournament-row");
}
