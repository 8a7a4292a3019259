import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, serve, sitDown, Table } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("Connect Four: a whole game, its history, and a reload", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  await table.page.click("#copy");
  await table.sees("#toast", "No moves have been played yet");
  await table.click("4 5 4 5 4 5 4");
  await table.sees("#banner", /Red wins!\s*four in a row/);
  await table.counts(".winning", 4);
  await table.counts(".last", 1);
  await table.sees("#history [aria-current=true]", /\d\.\d\d s/);

  await table.page.reload();
  await table.counts(".piece", 7);
  await table.page.click("#history button >> nth=1");
  await table.counts(".piece", 2);
  assert.match(await table.copy(), /connect4[^]*4.5.4.5.4.5.4/);
  await table.page.click("#to-end");
  await table.counts(".piece", 7);
  await table.page.click("#undo");
  await table.counts("#history button", 6);
  await table.page.click("#redo");
  await table.sees("#status", "Red wins!");
});

test("a long game's history is drawn only where it is in sight", async (t) => {
  const table = await sitDown(t, browser, "go");
  const { page } = table;
  const points = [..."ABCDEFGHJKLMNOPQRST"].flatMap((column) =>
    Array.from({ length: 19 }, (_, row) => `${column}${row + 1}`),
  );
  await table.import(points.slice(0, 300).join(" pass "));
  /** @param {string} number */
  const showsCurrent = async (number) => {
    await table.sees("#history [aria-current=true] small", new RegExp(`^${number}$`));
    const [list, row] = await Promise.all(
      ["#history", "#history [aria-current=true]"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(list && row && row.y > list.y - 1 && row.y + row.height < list.y + list.height + 1);
    assert.ok((await page.locator("#history button").count()) < 150);
  };
  await showsCurrent("599");
  await page.locator("#history").evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
  await page.click("#history small:text-is('301')");
  await table.counts(".piece", 151);
  await page.keyboard.press("[");
  await showsCurrent("300");
  await page.keyboard.press("End");
  await showsCurrent("599");
});

test("the keyboard alone chooses a game and plays against the engine", async (t) => {
  const table = await Table.open(t, browser, await serve(t, "go"));
  const { keyboard } = table.page;
  await keyboard.press("n");
  await table.page.waitForSelector("#games :focus");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  await table.sees("#options", "7 (default)");
  await keyboard.press("Enter");
  await table.sees("#status", "Red to move");
  await table.page.waitForSelector("#board:focus .cursor");
  for (const key of ["ArrowLeft", "Enter"]) await keyboard.press(key);
  await table.counts(".piece", 2);
  assert.equal((await table.view()).history[0]?.text, "3");
  await keyboard.press("h");
  await table.counts(".hinted", 1);
  await keyboard.press("u");
  await table.counts(".piece", 0);
});

test("undo and a new game cancel the search", async (t) => {
  const table = await Table.open(t, browser, await serve(t, "go"));
  await table.command(() => table.page.selectOption("#seconds", "3"));
  await table.click("D4");
  await table.sees("#status", "White is thinking");
  await table.page.click("#undo");
  await table.counts(".piece", 0);
  await table.click("Q16");
  await table.newGame("gomoku", { rules: "renju" });
  await table.sees("#settings", "Rules: renju · Size: 15");
  const { history, thinking } = await table.view();
  assert.deepEqual({ history, thinking }, { history: [], thinking: false });
});

test("two engines play each other, pause and go on to the end", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  await table.seat("full", "full");
  await table.page.click("#actions >> text=Continue");
  await table.page.click("#actions >> text=Pause");
  await table.sees("#actions", "Continue");
  await table.import("4 4 5 5");
  await table.seat("full", "beginner");
  await table.page.click("#actions >> text=Continue");
  await table.sees("#status", "Red wins!");
});

test("Gomoku: a capture, a forbidden move, a win for White, and the rematch", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.click("J9 J10 A0 J11");
  await table.page.evaluate(() => {
    const blinks = new Set();
    document.addEventListener("animationstart", ({ animationName, target }) => {
      if (animationName === "blink") document.body.dataset.blinks = String(blinks.add(target).size);
    });
  });
  await table.click("J12");
  await table.counts("[data-blinks='2']", 1);
  await table.sees("#player-0", "1 of 5 pairs");
  await table.counts(".captured", 0);
  await table.counts(".piece", 3);

  await table.import("J9 A0 J10 A1 K11 A2 L11 A3");
  await table.counts(".forbidden", 1);
  await table.click("J11");
  await table.sees("#caption", /J11 is forbidden: .*three/);
  await table.sees("#toast", /Cannot play J11: .*three/);
  await table.click("S18 A4");
  await table.sees("#banner", /White wins!\s*five in a row/);
  await table.counts(".winning", 5);

  await table.page.click("text=Rematch");
  await table.sees("#status", "White to move");
  await table.click("J9");
  const copied = await table.copy();
  await table.import("C3");
  await table.counts(".piece.first", 1);
  await table.import(copied);
  await table.counts(".piece.second", 1);
  await table.sees("#status", "Black to move");
});

test("Gomoku: a breakable five, analysis, and the report on a point", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.import("I9,H8,H10,J8,G11,I8,G8,H7,H6,H9,G7,G6,J7,F5,E4,J9,J10,J9,G10,I8");
  await table.sees("#detail", "White has five in a row, but Black can still break it");
  await table.counts(".pending", 5);
  await table.page.click("#analyse");
  await table.sees("#lines li", /Black|White|Even/);
  await table.sees("#effort", /depth \d+/);
  await table.hover("A0");
  await table.sees("#caption", /Black at A0: .*\nWhite at A0: /);
  await table.page.waitForFunction(
    () => document.querySelector("#graph .first")?.getAttribute("d")?.split("L").length === 22,
  );
});

test("a bad list is explained as text and changes nothing", async (t) => {
  const table = await sitDown(t, browser, "gomoku");
  await table.click("J9");
  await table.import("A1 A2 A1");
  await table.sees("#import-error", "move 3 (A1)");
  await table.page.fill("#import-text", "A1 <b>A2</b>");
  await table.counts("#import-error:empty", 1);
  await table.page.click("#import-submit");
  await table.sees("#import-error", "<b>A2</b>");
  await table.page.fill("#import-text", " ");
  await table.page.click("#import-submit");
  await table.sees("#import-error", "no moves");
  await table.page.click("#import-cancel");
  await table.lists("J9");
});

test("Go: counting, dead stones, playing on, resigning, and the record", async (t) => {
  const table = await sitDown(t, browser, "go:size=5,komi=0.5");
  await table.import("C1 D1 C2 D2 C3 D3 C4 D4 C5 D5");
  for (const status of ["White to move", "wins!"]) {
    await table.page.click("#actions >> text=Pass");
    await table.sees("#status", status);
  }
  await table.sees("#banner", /Black wins!\s*Black has 10 points and White 5.5, a margin of 4.5/);
  await table.sees(
    "#detail",
    "Black: 10 territory + 0 prisoners. White: 5 territory + 0 prisoners + 0.5 komi.",
  );
  await table.counts(".territory.first", 10);
  await table.click("C3");
  await table.counts(".dead", 5);
  await table.sees("#banner", /White wins!\s*Black has 0 points and White 25.5/);
  await table.sees("#detail", "White: 20 territory + 5 prisoners + 0.5 komi.");
  await table.click("C1");
  await table.counts(".dead", 0);

  await table.page.click("text=Resume play");
  await table.click("A1");
  await table.resign();
  await table.sees("#banner", /Black wins!\s*White resigned/);
  const { name, text: record } = await table.save();
  assert.equal(name, "go.sgf");
  assert.match(record, /RE\[B\+R\]/);

  const other = await Table.open(t, browser, await serve(t, "connect4"));
  await other.upload("record", record);
  await other.sees("#banner", /Black wins!.*White resigned/s);
  await other.counts(".piece", 11);
});

test("a suite is stepped through and run", async (t) => {
  const table = await sitDown(t, browser, "connect4");
  const rows = ["name;moves;best_moves", "<i>three</i>;454545;4", "wrong on purpose;121212;7"];
  await table.upload("suite", `\ufeff${rows.join("\r\n")}`);
  await table.sees("#cases", "<i>three</i>");
  await table.page.click("#suite-on");
  await table.counts(".piece", 6);
  await table.page.click("#suite-run");
  await table.sees("#suite-score", "1 of 2 passed");
  assert.deepEqual(await table.page.locator("#cases b").allTextContents(), ["pass", "fail"]);
});

test("on a phone the page fits, and a finger aims before it plays", async (t) => {
  const context = { viewport: { width: 320, height: 640 }, hasTouch: true };
  const table = await sitDown(t, browser, "go", { context });
  assert.equal(await table.page.evaluate(() => document.documentElement.scrollWidth), 320);
  const { x, y } = await table.spot("Q16");
  await table.page.touchscreen.tap(x, y);
  await table.counts(".preview", 1);
  await table.sees("#caption", "Tap again to play Q16.");
  assert.equal((await table.view()).end, 0);
  await table.page.touchscreen.tap(x, y);
  await table.counts(".piece", 1);
});

test("Othello and Kalah are drawn and played", async (t) => {
  const othello = await sitDown(t, browser, "othello");
  await othello.counts(".legal", 4);
  await othello.click("e6 f4 e3 f6 g5 d6 e7 f5 c5");
  await othello.sees("#status", "Black wins!");
  await othello.sees("#player-0", "Discs 13");

  const kalah = await sitDown(t, browser, "kalah");
  await kalah.counts(".seed", 48);
  await kalah.click((await kalah.view()).grid?.rows[1]?.[2]?.action ?? "");
  await kalah.sees("#player-0", "Store 1");
  await kalah.sees("#status", "South to move");
});
