// A static site whose first game is Connect Four. GAMEBENCH_SITE is its folder.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, launchFirefox, serveSite, Table } from "../harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Drops a disc into the middle column, and waits for the reply.
 * @param {Table} table
 * @param {number} discs How many there are then.
 */
async function playMiddle(table, discs) {
  await table.sees("#status", "Red to move");
  await table.page.click("#board");
  await table.counts(".piece", discs);
}

test("a person plays the engine, and a reload loses nothing", async (t) => {
  const table = await Table.open(t, browser, await serveSite(t));
  const { page } = table;
  assert.ok(await page.isHidden("#open-suite"));
  await playMiddle(table, 2);
  await page.click("#hint");
  await table.counts(".hinted", 1);
  const { name, text } = await table.save();
  assert.match(name, /^connect4\./);

  await page.click("#new");
  await table.setOption("width", "8");
  await page.click("#new-submit");
  await table.sees("#settings", "Width: 8");
  await page.setInputFiles("#record-file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await table.sees("#detail", "Opened 2 moves.");
  await playMiddle(table, 4);
  // The list is read from the database, after every write.
  await page.click("#earlier");
  await table.counts("#earlier-games li", 1);

  await page.reload();
  await table.sees("#detail", "This is your last game.");
  await table.counts(".piece", 4);
  await page.click("#earlier");
  await page.click("#earlier-games >> text=2 moves");
  await table.counts(".piece", 2);
});

test("a command is heard during a search, and a refusal has its reason", async (t) => {
  const table = await Table.open(t, browser, await serveSite(t));
  const { page } = table;
  await page.click("#analyse");
  await table.sees("#effort", /depth \d+, [\d,]+ nodes in [1-9]/);
  await page.click("#import");
  await page.fill("#import-text", "4 9");
  await page.click("#import-submit");
  await table.sees("#import-error", "move 2");
  // Analysis takes 30 s, so a worker that was deaf would have answered after its end.
  assert.match((await page.textContent("#effort")) ?? "", /nodes in [12]?\d\./);
  await page.fill("#import-text", "4 4 5 1 3 2 6");
  await page.click("#import-submit");
  await page.click("#find-mistakes");
  await table.sees("#review", /Mistakes: Red \d, Yellow [1-9]/);
});

test("a site whose code is missing says so", async (t) => {
  const context = await browser.newContext();
  t.after(() => context.close());
  await context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  const table = new Table(await context.newPage(), await serveSite(t));
  await table.page.goto(table.url);
  await table.sees("#status", "The game has stopped");
});

test("Firefox plays too", async (t) => {
  const firefox = await launchFirefox();
  const opening = Table.open(t, firefox, await serveSite(t), { permissions: [] });
  const table = await opening.finally(() => t.after(() => firefox.close()));
  await playMiddle(table, 2);
  await table.page.click("#undo");
  await table.counts(".piece", 0);
});
