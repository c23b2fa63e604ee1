import assert from "node:assert/strict";
import { test } from "node:test";
import { testInBothLanguages, useHall } from "./browser";
import { loseAnswers } from "./network";
import { answer, begin, button, link, resign, takeName } from "./player";

const hall = useHall();

testInBothLanguages("an invite shows its terms and its rules, and a rematch keeps its clock", async ({ t, device }) => {
  const clock = t("20 s + 2 min", "20秒＋2分");
  const host = await hall.visit(device);
  await takeName(host, "Aoi");
  await begin(host, "algolike", t("A friend", "友だち"), clock);
  const invite = await host.locator(".copy input").inputValue();
  const friend = await hall.visit(device, invite);
  await friend.locator(".terms").getByText(clock).waitFor();
  await friend.getByText(t("At the table: Aoi", "参加者：Aoi")).waitFor();
  await button(friend, t("Read the rules", "ルールを読む")).click();
  await friend.locator("dialog .rules").waitFor();
  await answer(friend, t("Close", "閉じる"));
  assert.equal(friend.url(), invite);

  await button(friend, t("Join the game", "参加する")).click();
  await resign(friend);
  await button(friend, t("Rematch", "もう一度")).click();
  await host.locator(".challenges .terms").getByText(clock).waitFor();
});

test("a host is warned before spending their own invite, and may still do so", async () => {
  const host = await hall.visit();
  await begin(host, "algolike", "A friend");
  const [invite, table] = [await host.locator(".copy input").inputValue(), host.url()];
  await host.goto(invite);
  await host.getByRole("alert").getByText("if you use it, your friend cannot").waitFor();
  assert.equal(await button(host, "Join the game").count(), 0);
  await link(host, "Back to your seat").click();
  await host.getByText("Waiting for players").waitFor();

  await host.goto(invite);
  await button(host, "Play this seat too").click();
  await button(host, "Resign").waitFor();
  assert.notEqual(host.url(), table);
});

test("a cut-short invite, a cancelled one and a used one each say so", async () => {
  const host = await hall.visit();
  await begin(host, "algolike", "A friend");
  const invite = await host.locator(".copy input").inputValue();
  const friend = await hall.visit();
  for (const cut of [1, 33, 45, 50, 54]) {
    await friend.goto(invite.slice(0, -cut));
    await friend.reload();
    await friend.getByText("This invite link is cut short").waitFor();
  }
  await friend.goto(invite);
  await button(friend, "Join the game").waitFor();
  await button(host, "Cancel the game").click();
  await link(host, "Back to the hall").click();
  await button(friend, "Join the game").click();
  await friend.getByText("This game was cancelled before it began.").waitFor();

  await begin(host, "algolike", "A friend");
  const second = await host.locator(".copy input").inputValue();
  await friend.goto(second);
  const latecomer = await hall.visit({}, second);
  await button(latecomer, "Join the game").waitFor();
  await button(friend, "Join the game").click();
  await button(friend, "Resign").waitFor();
  await button(latecomer, "Join the game").click();
  await latecomer.getByText("This invite has been used.").waitFor();
});

test("a seat whose answer was lost is the joiner's after a reload", async () => {
  hall.expectsOutage = true;
  const host = await hall.visit();
  await begin(host, "duel", "A friend");
  const friend = await hall.visit({}, await host.locator(".copy input").inputValue());
  const { lost, mend } = await loseAnswers(friend, "JoinGame");
  await button(friend, "Join the game").click();
  await lost;
  await friend.reload();
  mend();
  await button(friend, "Resign").waitFor();
});
