// Games with dice.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, serve, sitDown, Table } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("Pig rolls for a person, offers no face, and keeps the roll after an undo", async (t) => {
  const table = await sitDown(t, browser, "pig");
  const { page } = table;
  await page.click("#actions >> text=Roll");
  await table.counts(".die", 1);
  const face = (await page.getAttribute(".die", "aria-label"))?.replace("Rolled ", "");
  await table.lists(`roll rolled ${face}`);
  await page.click("#back");
  await table.sees("#status", "to roll");
  assert.deepEqual(await page.locator("#actions button").allTextContents(), ["Continue"]);
  await page.click("#to-end");
  await table.sees("#status", "to move");
  await page.click("#undo");
  await table.counts("#history button", 0);
  await page.click("#actions >> text=Roll");
  await table.lists(`roll rolled ${face}`);
});

test("a review blames a choice, and not the dice", async (t) => {
  const table = await sitDown(t, browser, "pig:goal=30");
  await table.import("roll 6 roll 1 roll 6 roll 6 roll 6 roll 6 hold");
  await table.page.click("#find-mistakes");
  await table.sees("#review", "Mistakes:");
  const { history } = await table.view();
  assert.deepEqual(
    history.slice(0, 12).flatMap(({ mistake }) => mistake ?? []),
    [],
  );
});

test("EinStein begins with a roll, and the engine rolls too", async (t) => {
  const table = await Table.open(t, browser, await serve(t, "einstein"));
  await table.counts(".die", 1);
  for (let clicks = 0; clicks < 2; clicks++) {
    const { grid } = await table.view();
    await table.click(grid?.rows.flat().find((cell) => cell.legal)?.action ?? "");
  }
  await table.counts("#history button", 5);
  await table.sees("#status", "Red to move");
  assert.ok((await table.page.locator(".last").count()) > 0);
  await table.page.click("#undo");
  await table.counts("#history button", 1);
});
