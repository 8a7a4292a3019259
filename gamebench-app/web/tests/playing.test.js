// What a newcomer meets: rules, the mouse, several tabs and a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, PHONE, serve, Server, sitDown, Table } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/** White has five in a row, which Black can break. */
const PENDING_FIVE = "I9,H8,H10,J8,G11,I8,G8,H7,H6,H9,G7,G6,J7,F5,E4,J9,J10,J9,G10,I8";

test("every game and rule set explains itself, in the dialog and during play", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  const { page } = table;
  await page.click("#rules");
  await table.sees("#rules-text", "Five captured pairs win too.");
  await page.keyboard.press("Escape");

  await page.click("#new");
  await table.setOption("rules", "renju");
  await table.sees("#new-rules", "Black needs exactly five");
  /** @type {import("../page/types.js").Menu} */
  const { games } = await (await fetch(`${table.url}api/menu`)).json();
  for (const { name, about } of games) {
    await page.click(`#games label:has([value=${name}])`);
    await table.sees("#new-rules b", about);
    assert.ok((await page.locator("#new-rules li").count()) >= 2, name);
  }
});

test("only the options that apply are offered", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  const offered = () =>
    table.page.locator("#options select").evaluateAll((all) => all.map((it) => it.getAttribute("name")));
  await table.page.click("#new");
  await table.setOption("opens", "white");
  assert.deepEqual(await offered(), ["rules", "size", "opens"]);
  await table.setOption("rules", "pente");
  assert.deepEqual(await offered(), ["rules", "size", "tournament"]);
  await table.setOption("rules", "renju");
  assert.deepEqual(await offered(), ["rules", "size"]);
  await table.page.click("#new-submit");
  await table.sees("#settings", "Rules: renju · Size: 15 · Opens: black");
});

test("a pending five stays long enough to be read", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.import(PENDING_FIVE.replace(/,I8$/, ""));
  await table.seat("beginner", "person");
  const before = performance.now();
  await table.click("I8");
  await table.counts("#history button", 21);
  assert.ok(performance.now() - before > 3500);
});

test("a click takes the focus, a double click plays once, and resigning asks first", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  const { page } = table;
  await page.focus("#seat-0");
  await table.click("4");
  await page.waitForSelector("#board:focus");
  await table.command(() => page.keyboard.press("End"));
  assert.deepEqual((await table.view()).seats, ["person", "person"]);

  const { x, y } = await table.spot("2");
  await table.command(() => page.mouse.dblclick(x, y));
  await table.click("7");
  await table.lists("4 2 7");

  await page.click("#resign");
  await table.sees("#resign-dialog", "Resign the game for Yellow?");
  await page.keyboard.press("Enter");
  await table.counts("dialog[open]", 0);
  await table.sees("#status", "Yellow to move");
  await table.resign();
  await table.sees("#status", "Red wins!");
  await page.click("#undo");
  await table.sees("#status", "Yellow to move");
  await table.lists("4 2 7");
});

test("changing sides lets no engine play the person's moves", async (t) => {
  const table = await Table.open(t, browser, await serve(t, "connect4"));
  await table.command(() => table.page.selectOption("#seat-0", "easy"));
  const { thinking, waiting, end } = await table.view();
  assert.deepEqual({ thinking, waiting, end }, { thinking: false, waiting: true, end: 0 });
  await table.command(() => table.page.selectOption("#seat-1", "person"));
  await table.sees("#status", "Yellow to move");
  await table.page.click("#swap-sides");
  await table.counts(".piece", 2);
  await table.sees("#status", "Red to move");
  assert.deepEqual((await table.view()).seats, ["person", "easy"]);
});

test("eight tabs all follow the game, also after the first has closed", async (t) => {
  const first = await sitDown(t, browser, "connect4");
  const tabs = [];
  while (tabs.length < 7) {
    const tab = new Table(await first.page.context().newPage(), first.url);
    await tab.page.goto(first.url);
    await tab.sees("#status", "Red to move");
    tabs.push(tab);
  }
  await first.click("4");
  for (const tab of tabs) await tab.counts(".piece", 1);
  await first.page.close();
  await tabs.at(-1)?.click("5");
  for (const tab of tabs) await tab.counts(".piece", 2);
});

test("a control that is changed while the server is down goes back", async (t) => {
  const server = new Server(t);
  const table = await Table.open(t, browser, await server.start("connect4"));
  const { page } = table;
  await server.stop();
  await table.sees("#status", "The server has stopped");
  await page.selectOption("#seat-1", "easy");
  await page.selectOption("#seconds", "2");
  await page.click("#analyse");
  await table.sees("#toast", "The server does not answer");
  await table.counts(
    "#seat-1 [value=full]:checked, #seconds [value='0.5']:checked, #analyse:not(:checked)",
    3,
  );
  await server.start("connect4");
  await table.sees("#status", "Red to move");
  assert.equal(await page.textContent("#toast"), "");
});

test("no quick step is dropped, and a message ends with its cause", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.import("A0 B0 C0 D0 E0 F0 G0 H0");
  await table.sees("#detail", "Opened 8 moves.");
  await table.page.evaluate(() => {
    for (const key of "[[[[[[]") document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await table.command(() => table.page.click("#analyse"));
  await table.sees("#whereabouts", "Reviewing move 3 of 8");
  assert.equal(await table.page.textContent("#detail"), "");

  await table.click("A0");
  await table.sees("#toast", "occupied");
  await fetch(`${table.url}api/command`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ play: "J9" }),
  });
  await table.counts(".piece", 4);
  assert.equal(await table.page.textContent("#toast"), "");
});

test("on a phone the board, the counters, the buttons and the whole report fit together", async (t) => {
  const table = await sitDown(t, browser, "gomoku", { context: PHONE });
  await table.import(PENDING_FIVE);
  await table.page.click("#analyse");
  assert.ok(await table.page.isVisible("#setup #seconds"));
  await table.page.evaluate(() => scrollTo(0, 0));
  const { x, y } = await table.spot("K9");
  await table.page.touchscreen.tap(x, y);
  await table.sees("#caption", /Tap again.*\nBlack at K9.*\nWhite at K9/);
  await table.sees("#player-0", /\d of 5 pairs/);
  await table.showsWhole("#banner", "#board", "#players", "#back", "#undo", "#caption");
});
