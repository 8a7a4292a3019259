// A game is a tree, and nothing is lost.

import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launchBrowser, Server, sitDown, Table } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const COLLECTION = `(;FF[4]GM[1]SZ[9]HA[2]KM[6.5]AB[cg][gc]PB[Kuro]BR[3k]PW[<i>Shiro</i>]DT[1999-12-31]RE[W+26.5]XY[unknown]
;W[ee]C[The <b>centre</b>.](;B[cc];W[gg])(;B[dd]C[Too close.]LB[dd:A]))
(;FF[4]GM[1]SZ[5]PB[Second];B[cc])`;

test("a record shows its names, comments and result, and is saved with all that it held", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  await table.seat("person", "full");
  await table.upload("record", COLLECTION);
  await table.sees("#players", /Kuro \(3k\).*<i>Shiro<\/i>/);
  await table.sees("#facts", /Result\s*W\+26\.5\s*Date\s*1999-12-31/);
  await table.page.click("#history b:has-text('E5')");
  await table.sees("#comment", "The <b>centre</b>.");
  await table.page.click("#continuations >> text=D6");
  await table.sees("#comment", "Too close.");

  await table.click("A1");
  await table.page.selectOption("#part", "1");
  await table.sees("#player-0", "Second");
  const { text } = await table.save();
  for (const property of [...(COLLECTION.match(/[A-Z]+\[[^\]]*\]/g) ?? []), "W[ai]"])
    assert.ok(text.includes(property), `${property} is not in ${text}`);
  assert.doesNotMatch(text, /engine/);
});

test("a corrected count reopens as corrected", async (t) => {
  const table = await sitDown(t, browser, "go:size=5,komi=0.5");
  await table.import("C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass pass");
  await table.sees("#status", "Black wins!");
  await table.click("C3");
  await table.sees("#status", "White wins!");
  const { text } = await table.save();
  await table.newGame("gomoku");
  await table.upload("record", text);
  await table.counts(".dead", 5);
  await table.sees("#banner", /White wins!.*White 25\.5/s);
});

test("a move in the history makes a variation, and undo acts on what is shown", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  const { page } = table;
  await table.click("1 2 3 4");
  await page.click("#back");
  await table.sees("#whereabouts", "Reviewing move 3 of 4");
  await table.counts(".reviewing #board", 1);
  await page.click("#undo");
  await table.counts(".piece", 2);
  await table.lists("1 2 3 4");

  await table.click("7 6");
  await table.lists("1 2 7 6");
  await table.sees("#whereabouts", "In a variation");
  await page.click("#history b:has(.forks)");
  await page.click("#alternatives >> text=3");
  await table.lists("1 2 3 4");
  await page.keyboard.press("v");
  await table.lists("1 2 7 6");
  await page.click("#actions >> text=Make this main");
  await table.counts("#actions button", 0);

  const { text } = await table.save();
  await table.newGame("go");
  await table.upload("record", text);
  await table.lists("1 2 7 6");
  await page.click("#history button >> nth=1");
  await page.click("#continuations >> text=3");
  await table.lists("1 2 3 4");
  await page.click("#actions >> text=Main line");
  await table.lists("1 2 7 6");
});

test("continuing in the history keeps the rest of the game", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  await table.import("1 2 1 2 1 7 6 5");
  await table.seat("person", "full");
  await table.page.click("#history button >> nth=4");
  await table.page.click("#actions >> text=Continue");
  await table.lists("1 2 1 2 1 1");
  await table.page.click("#alternatives >> text=7");
  await table.lists("1 2 1 2 1 7 6 5");
});

test("whatever replaces a game leaves it among the earlier ones", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  const { page } = table;
  await table.click("1");
  await table.newGame("connect4");
  await table.counts(".piece", 0);
  await table.click("2 3");
  await table.import("4 4 4");
  await table.upload("record", "5 5 5 5");
  await table.upload("suite", "name,moves,best_moves\nthree,454545,4");
  await page.click("#suite-on");
  await table.counts(".piece", 6);

  await page.click("#earlier");
  await table.counts("#earlier-games li", 4);
  await table.sees("#earlier-games", /4 moves.*3 moves.*2 moves.*1 move /);
  await page.click("#earlier-games >> text=2 moves");
  await table.lists("2 3");
  await table.click("4");
  await page.click("#earlier");
  await table.counts("#earlier-games li", 3);
  await page.click("#earlier-games >> text=Delete");
  await page.click("#earlier-games >> text=Really?");
  await table.counts("#earlier-games li", 2);
  assert.equal((await (await fetch(`${table.url}api/earlier`)).json()).length, 2);
});

test("a restart brings back the game, and the earlier ones", async (t) => {
  const server = new Server(t);
  const table = await Table.open(t, browser, await server.start("connect4"));
  await table.seat("person", "person");
  await table.click("4");
  await table.newGame("go", { size: "9" });
  await table.click("E5 C3");
  await table.command(() => table.page.click("#back"));
  await table.click("G7");
  await server.stop();
  await table.sees("#status", "The server has stopped");
  const games = path.join(server.data, "games");
  assert.equal(statSync(games).mode & 0o077, 0);
  assert.equal(readdirSync(games).length, 2);
  writeFileSync(path.join(games, `${2 ** 52}.json`), '{"version": 1, "record"');

  await server.start();
  await table.sees("#detail", "This is your last game.");
  await table.lists("E5 G7");
  await table.sees("#alternatives", "C3");
  assert.deepEqual((await table.view()).seats, ["person", "person"]);

  await server.stop();
  await server.start("gomoku");
  await table.sees("#title", "Gomoku");
  await table.page.click("#earlier");
  await table.page.click("#earlier-games >> text=Connect4");
  await table.lists("4");
});

test("a game that cannot be kept says so, and is still among the earlier ones", async (t) => {
  const server = new Server(t);
  writeFileSync(path.join(server.data, "games"), "a file in the folder's place");
  const table = await Table.open(t, browser, await server.start("connect4"));
  await table.seat("person", "person");
  await table.click("4");
  await table.sees("#detail", "Save this game, since it cannot be kept");
  await table.newGame("go");
  await table.page.click("#earlier");
  await table.page.click("#earlier-games >> text=Connect4");
  await table.lists("4");
});

test("a record's settings do not stick, and copied text imports as the same game", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.click("C3 D7");
  const [copied, before] = [await table.copy(), await table.view()];
  await table.upload("record", "(;FF[4]GM[1]SZ[19]KM[6.5];B[dd])");
  await table.sees("#title", "Go");
  await table.newGame("go", { handicap: "4" });
  await table.sees("#settings", /Komi: 0\.5.*Handicap: 4/);

  await table.newGame("gomoku", { rules: "freestyle" });
  await table.import(copied);
  const { settings, grid } = await table.view();
  assert.deepEqual({ settings, grid }, { settings: before.settings, grid: before.grid });
});
