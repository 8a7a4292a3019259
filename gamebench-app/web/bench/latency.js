// Times what a person feels in the browser: from a click or a key to the frame that shows its result.
// Arguments such as "go 300" choose among the games. GAMEBENCH_BIN should hold a release build.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { launchBrowser, program, serve, Table } from "../tests/harness.js";

/** @import { Page } from "playwright-core" */

const ROUNDS = 5;
/** Longer than any animation. */
const REST_MS = 200;

/** @type {[string, number][]} */
const GAMES = [
  ["go", 30],
  ["go", 300],
  ["go", 3000],
  ["gomoku", 200],
  ["gomoku:rules=renju,size=20", 100],
  ["connect4:width=9,height=7", 20],
];

/**
 * Seeded random moves that do not end the game.
 * @param {string} game
 * @param {number} length
 */
async function randomGame(game, length) {
  const show = spawn(program("gamebench"), ["show", game, "--batch", "-", "--json"]);
  const answers = createInterface(show.stdout)[Symbol.asyncIterator]();
  /** @type {string[]} */
  const moves = [];
  for (let seed = 1; ; seed = (seed * 48271) % 0x7fffffff) {
    show.stdin.write(`${moves.join(" ") || "start"}\n`);
    /** @type {string[]} */
    const valid = JSON.parse((await answers.next()).value).valid_moves;
    if (valid.length === 0) moves.splice(-2);
    else if (moves.length === length) break;
    else moves.push(valid[seed % Math.max(1, valid.length - Number(valid.includes("pass")))] ?? "");
  }
  show.stdin.end();
  return moves;
}

/**
 * The milliseconds from the input that `act` makes to the first frame with move `number` as the current one.
 * @param {Page} page
 * @param {number} number
 * @param {() => Promise<unknown>} act
 */
async function time(page, number, act) {
  await page.waitForTimeout(REST_MS);
  const watch = await page.evaluateHandle((number) => {
    let start = 0;
    for (const input of ["click", "keydown"]) {
      addEventListener(input, (event) => (start = event.timeStamp), { once: true, capture: true });
    }
    /** @type {Promise<number>} */
    const elapsed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (Number(document.querySelector("#history [aria-current=true] small")?.textContent ?? 0) !== number)
          return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    return { elapsed };
  }, number);
  await act();
  return watch.evaluate(({ elapsed }) => elapsed);
}

/**
 * The milliseconds from a reload, which finds nothing cached, to the first frame with the game.
 * @param {Page} page
 */
async function timeLoad(page) {
  await page.addInitScript(() => {
    const look = () =>
      document.querySelector(".piece")
        ? setTimeout(() => performance.mark("drawn"))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
  await page.reload();
  const mark = await page.waitForFunction(() => performance.getEntriesByName("drawn")[0]?.startTime);
  return (await mark.jsonValue()) ?? NaN;
}

/**
 * The median time of each action, and the page's own processor time for one.
 * @param {Table} table
 * @param {number} end The length of the game on the board.
 * @param {string} move
 */
async function timeActions(table, end, move) {
  const { page } = table;
  const { x, y } = await table.spot(move);
  /** @type {[string, number, () => Promise<unknown>][]} */
  const actions = [
    ["click", end + 1, () => page.mouse.click(x, y)],
    ["undo", end, () => page.keyboard.press("u")],
    ["step", end - 1, () => page.keyboard.press("[")],
    ["start", 0, () => page.keyboard.press("Home")],
    ["end", end, () => page.keyboard.press("End")],
  ];
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  /** @type {number[][]} */
  const times = actions.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, number, act]] of actions.entries())
      times[index]?.push(await time(page, number, act));
  }
  const { metrics } = await tools.send("Performance.getMetrics");
  await tools.detach();
  const seconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const medians = times.map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN);
  return {
    ...Object.fromEntries(actions.map(([name], index) => [name, medians[index]])),
    "page CPU": (1000 * seconds) / (ROUNDS * actions.length),
  };
}

/**
 * @param {Table} table
 * @param {string[]} moves The last is played by a click.
 */
async function timeGame(table, moves) {
  const { page } = table;
  const [end, last] = [moves.length - 1, moves.at(-1) ?? ""];
  await table.seat("person", "person");
  await page.click("#import");
  await page.fill("#import-text", moves.slice(0, end).join(" "));
  const open = await time(page, end, () => page.click("#import-submit"));
  const load = await timeLoad(page);
  const kB = JSON.stringify(await table.view()).length / 1000;
  const plain = await timeActions(table, end, last);

  await table.seat("person", "full");
  const { x, y } = await table.spot(last);
  const reply = await time(page, end + 2, () => page.mouse.click(x, y));
  await time(page, end, () => page.click("#undo"));
  await table.seat("person", "person");
  await table.command(() => page.click("#analyse"));
  return { plain: { ...plain, load, open, reply, kB }, analysing: await timeActions(table, end, last) };
}

const browser = await launchBrowser();
const wanted = process.argv.slice(2);
/** @type {Record<string, Record<string, number>>} */
const rows = {};
for (const [game, length] of GAMES) {
  const name = `${game} ${length}`;
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  /** @type {(() => unknown)[]} */
  const cleanUps = [];
  const scope = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp) };
  try {
    const moves = await randomGame(game, length + 1);
    const results = await timeGame(await Table.open(scope, browser, await serve(scope, game)), moves);
    for (const [mode, figures] of Object.entries(results)) {
      const rounded = Object.entries(figures).map(([what, figure]) => [what, Math.round(figure)]);
      rows[`${name}, ${mode}`] = Object.fromEntries(rounded);
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
await browser.close();
console.table(rows);
