import assert from "node:assert/strict";
import { test } from "node:test";
import { GameKind } from "@pb/game";
import { TournamentFormat } from "@pb/tournament_service";
import type { Page } from "playwright-core";
import { onlineBot, registerBot } from "./bot";
import { PHONE, testInBothLanguages, useHall } from "./browser";
import { loseFirstAnswer } from "./network";
import { answer, begin, button, keepKey, link, register, resign, takeName } from "./player";

const hall = useHall();

const HOSTILE = `<img src=x onerror="alert(1)">&amp;`;
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 700 } };
const clock = { perDecision: { seconds: 600n } };

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const standings = (page: Page) => page.locator(".standings tbody tr");
const pageOf = (id = "") => `${hall.server.url}#/tournament/${id}`;

testInBothLanguages(
  "a guest enters by a link, is taken to each game, and comes back to the standings",
  async (reader) => {
    const { t } = reader;
    const device = reader.device.isMobile ? { ...reader.device, ...SMALL_PHONE } : reader.device;
    const organiser = await hall.visit(device);
    await link(organiser, t("Tournaments", "大会")).click();
    await link(organiser, t("New tournament", "大会を開く")).click();
    await field(organiser, t("Title (optional)", "大会名（任意）")).fill(HOSTILE);
    await field(organiser, t("Seconds a decision", "1手の時間（秒）")).fill("90");
    await field(organiser, t("Seconds in reserve", "持ち時間（秒）")).fill("180");
    await organiser.getByRole("checkbox", { name: t("Easy", "やさしい") }).check();
    await button(organiser, t("Create the tournament", "この内容で開く")).click();
    await register(organiser, "Ren");
    await sees(organiser, t("It takes at least 2 entrants.", "開始には2人以上の参加者が必要です。"));
    const code = await field(organiser, t("Code", "コード")).inputValue();

    const aoi = await hall.visit(device, await field(organiser, t("Link for entrants", "参加用のリンク")).inputValue());
    await aoi.getByRole("heading", { name: HOSTILE }).waitFor();
    await sees(aoi, t("90 s + 3 min", "90秒＋3分"));
    assert.equal(
      await aoi.getByLabel("Python").inputValue(),
      `cardhall.Client("${new URL(hall.server.url).host}", name="mybot").serve(bot, tournament="${code}")`,
    );
    const deck = field(aoi, t("Your deck", "あなたのデッキ"));
    await deck.selectOption({ index: 1 });
    await button(aoi, t("Enter the tournament", "大会に参加する")).click();
    await register(aoi, "Aoi");
    await keepKey(aoi);
    await aoi.waitForURL(organiser.url());
    await sees(aoi, t("You have entered.", "参加登録済みです。"));
    const [change] = await Promise.all([
      aoi.waitForRequest("**/EnterTournament"),
      deck.selectOption({ index: 2 }).then(() => button(aoi, t("Change to this deck", "このデッキに変更")).click()),
    ]);
    await sees(aoi, t("Your deck is changed.", "デッキを変更しました。"));
    const { decks } = await (await registerBot(hall.server, "Reader")).decks.listDecks({});
    assert.ok(change.postDataBuffer()?.includes(decks[1]?.id ?? "?"));
    assert.equal(await button(aoi, t("Start now", "開始する")).count(), 0);
    await link(organiser, "Aoi").waitFor();
    await button(organiser, t("Start now", "開始する")).click();

    await button(aoi, t("Resign", "投了")).waitFor();
    assert.equal(await button(aoi, /^(Hint|Suspend|ヒント|中断)$/).count(), 0);
    const firstGame = aoi.url();
    await link(aoi, t("Standings", "順位表")).click();
    await button(aoi, t("Go to my game", "自分のゲームへ")).click();
    await aoi.waitForURL(firstGame);

    const cell = (score: string) => button(organiser, t("Easy bot against Aoi: ", "やさしいボット 対 Aoi：") + score);
    await cell(t("0 of 0", "0戦0勝")).click();
    await organiser.getByRole("dialog").getByText(t("Watch", "観戦する")).click();
    await link(organiser, t("Standings", "順位表")).click();
    await link(organiser, new RegExp(t("Aoi.*Watch", "Aoi.*観戦する"))).click();
    await organiser.locator(".room").waitFor();

    await resign(aoi);
    await sees(aoi, t("its clock is running", "時計は進んでいます"));
    await link(organiser, t("Back to the tournament", "大会に戻る")).click();
    await aoi.waitForURL((url) => url.href !== firstGame);
    await resign(aoi);
    assert.equal(await button(aoi, t("Rematch", "もう一度")).count(), 0);
    await link(aoi, t("Back to the tournament", "大会に戻る")).click();
    await aoi.getByRole("heading", { name: t("Finished", "終了") }).waitFor();
    assert.match(await standings(aoi).last().innerText(), /^2\s+Aoi\s+0\s+0%\s+0–\d\d\s+2\s+2\s+0$/);

    await cell(t("2 of 2", "2戦2勝")).click();
    await organiser.getByRole("dialog").getByText(t("Replay", "リプレイ")).last().click();
    await button(organiser, t("Next", "進む")).waitFor();
    await link(organiser, t("Tournaments", "大会")).click();
    await organiser.getByRole("link", { name: HOSTILE }).waitFor();
    await organiser.getByRole("link", { name: HOSTILE }).click();
    await standings(organiser).first().waitFor();
    for (const page of [organiser, aoi]) assert.equal(await page.locator("img:not(.logo img)").count(), 0);
  },
);

test("the invited enter or decline, an entrant withdraws and returns, and the organiser removes and cancels", async () => {
  hall.expectsOutage = true;
  const [organiser, aoi, ren] = [await hall.visit(), await hall.visit(SMALL_PHONE), await hall.visit()];
  await Promise.all([takeName(organiser, "Sora"), takeName(aoi, "Aoi"), takeName(ren, "Ren")]);
  const { tournaments } = await registerBot(hall.server, HOSTILE);
  await organiser.goto(`${hall.server.url}#/tournaments/new`);
  await choose(organiser, "BirdHead");
  await choose(organiser, "3");
  await choose(organiser, "Swiss");
  await choose(organiser, "Duplicate");
  await sees(organiser, "trusts the entrants not to confer");
  await choose(organiser, "Only those named");
  await field(organiser, "Rounds").fill("4");
  await field(organiser, "Games a pairing").fill("5");
  await field(organiser, "Seconds to wait for the absent").fill("600");
  const create = () => button(organiser, "Create the tournament").click();
  await create();
  await sees(organiser, "Name the entrants");
  await field(organiser, "Players to invite, one a line").fill("Aoi\nRen\nNobody");
  await create();
  await organiser.getByRole("alert").getByText("Nobody").waitFor();
  await field(organiser, "Players to invite, one a line").fill(`Aoi\n\n@Ren\n${HOSTILE}`);
  await loseFirstAnswer(organiser, "CreateTournament");
  await create();
  await sees(organiser, "3 entrants");
  assert.equal((await tournaments.listTournaments({})).tournaments.length, 1);

  await sees(aoi, "Sora invites you to a tournament");
  await sees(aoi, "trusts the entrants not to confer");
  const terms = (await aoi.locator(".challenges .badge").allInnerTexts()).join(", ");
  assert.match(terms, /^BirdHead, Swiss, 4 rounds, tables of 3, 5 games a pairing, .*duplicate deals, waits 10 min/);
  await button(aoi, "Enter").click();
  await sees(aoi, "You have entered.");
  await link(ren, "See the tournament").click();
  await sees(ren, "You are invited.");
  await button(ren, "Decline").click();
  await sees(ren, "You have withdrawn.");

  await button(aoi, "Withdraw").click();
  await answer(aoi, "Withdraw");
  await sees(organiser, "1 entrant ");
  await button(aoi, "Enter the tournament").click();
  await field(organiser, "Remove an entrant").selectOption({ label: "Aoi" });
  await button(organiser, "Remove").click();
  await answer(organiser, "Remove");
  await sees(aoi, "The organiser has removed you.");
  assert.equal(await button(aoi, "Enter the tournament").count(), 0);
  await button(organiser, "Cancel the tournament").click();
  await answer(organiser, "Cancel the tournament");
  await ren.getByRole("heading", { name: "BirdHead tournament Cancelled" }).waitFor();
  await link(organiser, HOSTILE).waitFor();
});

test("an entrant who is in another game is told of theirs, and is taken to it when that one ends", async () => {
  const page = await hall.visit();
  await takeName(page, "Aoi");
  await begin(page, "algolike");
  await button(page, "Suspend").waitFor();
  const casual = page.url();
  const { tournaments, decks } = await registerBot(hall.server, "Sora");
  const terms = { kind: GameKind.DUEL, clock, wait: { seconds: 600n } };
  await tournaments.createTournament({ terms, players: ["@Aoi", "easy"] });
  await field(page, "Your deck").selectOption({ index: 2 });
  const [accepted] = await Promise.all([page.waitForRequest("**/AcceptChallenge"), button(page, "Enter").click()]);
  assert.ok(accepted.postDataBuffer()?.includes((await decks.listDecks({})).decks[1]?.id ?? "?"));

  await sees(page, "its clock is running");
  // Longer than a finished table would hold the player.
  await page.waitForTimeout(3500);
  assert.equal(page.url(), casual);
  await button(page, "Resign").click();
  await answer(page, "Resign");
  await page.getByRole("heading", { name: "Energy Duel" }).waitFor();
  await link(page, "Standings").waitFor();
});

test("a hidden game and a forfeit say so, and a code that is wrong or late enters nobody", async () => {
  const owl = await onlineBot(hall.server, "Owl", { places: 16, offer: {} });
  await registerBot(hall.server, "Absent");
  const terms = { kind: GameKind.ALGOLIKE, seats: 2, clock, games: 1, duplicate: true, wait: {} };
  const made = await owl.tournaments.createTournament({ terms, players: ["easy", "random", "@Absent"], byCode: true });
  const code = made.tournament?.code ?? "";
  await owl.tournaments.enterTournament({ tournament: code });
  await owl.tournaments.startTournament({ tournament: code });

  const page = await hall.visit(SMALL_PHONE, `${hall.server.url}#/tournaments`);
  for (const [typed, words] of [
    ["WRONG", "There is no such tournament"],
    [code.toLowerCase(), "It takes no new entrants."],
  ] as const) {
    await link(page, "Tournaments").click();
    await field(page, "Enter with a code").fill(typed);
    await button(page, "Open").click();
    await sees(page, words);
  }
  assert.equal(await button(page, "Enter the tournament").count(), 0);
  await link(page, "See the entrants and the standings").click();
  for (const [pair, words] of [
    [/^Owl against random/, "Hidden until every table has finished this deal"],
    [/^Absent against random/, "Forfeited: no game was played"],
  ] as const) {
    await button(page, pair).click();
    await page.getByRole("dialog").getByText(words).waitFor();
    assert.equal(await page.getByRole("dialog").getByRole("link").count(), 0);
    await answer(page, "Close");
  }
});

test("100 entrants fit a phone, and any of them, and any of a pairing's many games, can be found", async () => {
  const { tournaments } = await registerBot(hall.server, "Absent");
  const terms = { kind: GameKind.ALGOLIKE, seats: 2, clock, wait: {} };
  const { tournament } = await tournaments.createTournament({
    terms: { ...terms, format: TournamentFormat.SWISS, rounds: 1, games: 1 },
    players: [...Array<string>(99).fill("random"), "@Absent"],
  });
  const page = await hall.visit(SMALL_PHONE, pageOf(tournament?.id));
  await sees(page, "Games finished: 50 of 50");
  assert.equal(await standings(page).count(), 20);
  for (const part of [".standings", ".cross", ".account"]) {
    const box = await page.locator(part).boundingBox();
    assert.ok(box && box.x + box.width <= 360, part);
  }
  await button(page, "Show more").click();
  await standings(page).nth(39).waitFor();
  await field(page, "Find an entrant").fill("ａｂｓ");
  await standings(page).nth(1).waitFor({ state: "detached" });
  assert.equal(await page.locator(".cross button").count(), 99);
  await page.locator(".cross .behind").click();
  await sees(page, "Round 1, Game");

  const long = await tournaments.createTournament({ terms: { ...terms, games: 51 }, players: ["random", "@Absent"] });
  await page.goto(pageOf(long.tournament?.id));
  await button(page, "random against Absent: 51 of 51").click();
  await answer(page, "Show more");
  await sees(page, "Game 51");

  for (let made = 0; made < 49; made += 1) await tournaments.createTournament({ terms });
  await page.goto(`${hall.server.url}#/tournaments`);
  await button(page, "Show more").click();
  await link(page, /100 entrants/).waitFor();
});
