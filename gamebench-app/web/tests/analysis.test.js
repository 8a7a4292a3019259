// Winning chances, and the search for mistakes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, sitDown } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a review marks the move that lost, and no later one", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  // Yellow's second move lets Red make three with both ends open.
  await table.import("4 4 5 1 3 2 6");
  await table.page.click("#find-mistakes");
  await table.sees("#review", /Mistakes: Red \d, Yellow/);
  const { graph, history } = await table.view();
  assert.deepEqual(graph.slice(4), [1, 1, 1, 1]);
  assert.deepEqual(
    history.slice(4).flatMap(({ mistake }) => mistake ?? []),
    [],
  );
  await table.page.click("#history button:has(.mistake):has(small:text-is('4'))");
  await table.sees("#history [aria-current] .better", /^→ [236]$/);
  await table.sees("#advice", /1 is a mistake: better was [236] \(\d+% against 0%\)/);
  assert.ok((await table.page.locator("#graph circle").count()) > 0);
});

test("analysis gives winning chances, and on 19x19 does not favour the side to move", async (t) => {
  const table = await sitDown(t, browser, "go");
  const corners = "Q16 D4 Q4 D16 R14 C6 O3 F17 C3 R17 D3 Q17";
  await table.import(`${corners} K10 K4 K16 D10 Q10 C14 R6 O17 F3 N5 F15 G12`);
  await table.page.click("#analyse");
  await table.sees("#lines li", /^(Black|White) \d\d%/);
  await table.page.waitForFunction(
    () => document.querySelector("#graph .first")?.getAttribute("d")?.split("L").length === 26,
  );
  const { graph } = await table.view();
  const forMover = graph
    .slice(0, 24)
    .map((black, ply) => (ply % 2 === 0 ? Number(black) : 1 - Number(black)));
  const mean = forMover.reduce((sum, chances) => sum + chances) / forMover.length;
  assert.ok(Math.abs(mean - 0.5) < 0.05, String(graph));
});
