import assert from "node:assert/strict";
import { test } from "node:test";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { GameKind } from "@pb/game";
import { registerBot } from "./bot";
import { useHall } from "./browser";
import { button, logWith, play, setUp, start } from "./player";

const hall = useHall();

type Fields = [number, number | string | Uint8Array | Fields][];

function message(fields: Fields): Uint8Array {
  const writer = new BinaryWriter();
  for (const [tag, value] of fields) {
    if (typeof value === "number") writer.tag(tag, WireType.Varint).int32(value);
    else if (typeof value === "string") writer.tag(tag, WireType.LengthDelimited).string(value);
    else writer.tag(tag, WireType.LengthDelimited).bytes(Array.isArray(value) ? message(value) : value);
  }
  return writer.finish();
}

/** An ONNX model for Algolike, y = x w, whose weights are all 0. */
// prettier-ignore
const MODEL = message([[1, 9], [8, [[2, 18]]], [7, [
  [1, [[1, "x"], [1, "w"], [2, "y"], [4, "MatMul"]]],
  [5, [[1, 149], [1, 108], [2, 1], [8, "w"], [9, new Uint8Array(149 * 108 * 4)]]],
  [11, [[1, "x"], [2, [[1, [[1, 1]]]]]]],
  [12, [[1, "y"]]],
]]]);

test("a guest picks an uploaded bot, which accepts at once, plays and takes a rematch", async () => {
  await hall.server.restart(["--allow-uploads"]);
  const bot = await registerBot(hall.server, "Net");
  await bot.models.uploadModel({ kind: GameKind.ALGOLIKE, file: MODEL, description: "All zeros" });
  const page = await hall.visit();
  await setUp(page, "algolike");
  await page.getByRole("radio", { name: "Net no rating yet All zeros" }).check();
  await start(page);
  await play(page);
  await logWith(page, "Game over");
  const first = page.url();
  await button(page, "Rematch").click();
  await button(page, "Resign").waitFor();
  assert.notEqual(page.url(), first);
});
