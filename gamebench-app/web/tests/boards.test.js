// Boards of every kind.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, PHONE, sitDown } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/** @type {(page: import("playwright-core").Page, selector: string, property: string) => Promise<string>} */
const styleOf = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((it, name) => getComputedStyle(it).getPropertyValue(name), property);

test("chess has chequered squares, six shapes, a white White and a choice of promotion", async (t) => {
  const table = await sitDown(t, browser, "chess");
  const { page } = table;
  await table.counts(".piece .figure", 32);
  const shapes = await page.locator(".figure").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  assert.equal(new Set(shapes).size, 6);
  assert.equal(await styleOf(page, ".piece.first .figure", "fill"), "rgb(241, 240, 235)");
  assert.equal((await page.getAttribute(".dark", "d"))?.match(/M/g)?.length, 32);
  await table.click("e1");
  await table.sees("#toast", "No move starts at e1");
  await table.click("g1");
  await table.counts(".legal", 2);

  await table.import("a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 b8c6");
  await table.click("b7 a8");
  await table.counts("#choices button .figure", 4);
  await page.click("#choices >> text=Knight");
  await table.sees("#history [aria-current]", "b7a8n");
  await table.counts("#choices button", 0);
});

test("a person who plays Black has the board turned round", async (t) => {
  const table = await sitDown(t, browser, "chess");
  await table.seat("beginner", "person");
  await table.sees("#status", "Black to move");
  const [near, far] = [await table.spot("h8"), await table.spot("a1")];
  assert.ok(near.y > far.y && near.x < far.x);
  await table.click("g8 f6");
  await table.sees("#history", "g8f6");
});

test("Hex has hexagons with the players' edges, and a click finds its cell", async (t) => {
  const table = await sitDown(t, browser, "hex:size=5");
  assert.equal((await table.page.getAttribute(".hexagons", "d"))?.match(/z/g)?.length, 25);
  const edges = await Promise.all(
    [".goal.first", ".goal.second"].map((it) => styleOf(table.page, it, "stroke")),
  );
  assert.notEqual(edges[0], edges[1]);
  await table.click("a5 e5 e1 a1 c3");
  await table.lists("a5 e5 e1 a1 c3");
});

test("an Amazon moves and shoots in three clicks", async (t) => {
  const table = await sitDown(t, browser, "amazons");
  await table.click("d1 d7 d1");
  await table.counts(".blocked", 1);
  await table.sees("#status", "Black to move");
});

test("every game's board fits a phone together with its counters and buttons", async (t) => {
  const table = await sitDown(t, browser, "connect4", { context: PHONE });
  /** @type {import("../page/types.js").Menu} */
  const { games } = await (await fetch(`${table.url}api/menu`)).json();
  for (const { name } of games) {
    await table.newGame(name);
    await table.page.evaluate(() => scrollTo(0, 0));
    await table.showsWhole("#new", "#stage", "#players", "#controls");
    assert.equal(await table.page.evaluate(() => document.documentElement.scrollWidth), 375, name);
  }
});
