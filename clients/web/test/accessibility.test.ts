import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { PHONE, testInBothLanguages, useHall } from "./browser";
import { algolikeDecisions, birdheadDecisions, duelDecisions, layoutDecisions } from "./decisions";
import { PHONE_SIZES, spilling } from "./fit";
import { everyScreen } from "./screens";
import { OH_HELL } from "./server";

const hall = useHall(OH_HELL);

/** What axe-core finds serious or critical on the page as it is. */
async function barriers(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<Pick<axe.AxeResults, "violations">>(
    `axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => ({ violations }))`,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id} ×${nodes.length}, first at ${nodes[0]?.html.slice(0, 120)}`);
}

testInBothLanguages("no page or dialog has a serious barrier, or spills over its sides", async (reader) => {
  const device = reader.device.isMobile ? { ...reader.device, viewport: PHONE_SIZES[0] } : reader.device;
  const faults: string[] = [];
  await everyScreen(hall, await hall.visit(device), { ...reader, device }, (page) => async (name) => {
    faults.push(...[...(await barriers(page)), ...(await spilling(page))].map((fault) => `${name}: ${fault}`));
  });
  assert.deepEqual(faults, []);
});

test("no table has a serious barrier", async () => {
  const page = await hall.visit(PHONE);
  const faults: string[] = [];
  for (const decisions of [duelDecisions, algolikeDecisions, birdheadDecisions, layoutDecisions]) {
    await decisions(hall, page, async (kind) => {
      faults.push(...(await barriers(page)).map((fault) => `${kind}: ${fault}`));
    });
  }
  assert.deepEqual(faults, []);
});
