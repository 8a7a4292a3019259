// The nodes for each second of CPU time, in live analysis on the static site at GAMEBENCH_SITE and in the program.

import { execFileSync } from "node:child_process";
import { launchBrowser, program, serveSite, Table } from "../tests/harness.js";

const GAMES = ["connect4", "gomoku", "go"];
const SECONDS = 4;

/** @type {(() => unknown)[]} */
const cleanUps = [];
const scope = { after: (/** @type {() => unknown} */ cleanUp) => void cleanUps.push(cleanUp) };
const browser = await launchBrowser();
const devTools = await browser.newBrowserCDPSession();

/**
 * The nodes so far, and the CPU time of the page with its worker, once the search has taken this long.
 * @param {Table} table
 * @param {number} seconds
 */
async function standing(table, seconds) {
  await table.sees("#effort", new RegExp(`nodes in ([${seconds}-9]|\\d\\d)\\.`));
  const nodes = /([\d,]+) nodes/.exec((await table.page.textContent("#effort")) ?? "")?.[1];
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  return {
    nodes: Number(nodes?.replaceAll(",", "")),
    cpu: renderers.reduce((sum, it) => sum + it.cpuTime, 0),
  };
}

/**
 * @param {Table} table
 * @param {string} game
 */
async function inSite(table, game) {
  const { page } = table;
  await page.click("#new");
  await page.click(`#games label:has([value=${game}])`);
  await page.click("#new-submit");
  await table.sees("#title", new RegExp(`^${game}$`, "i"));
  await page.click("#analyse");
  const [from, to] = [await standing(table, 1), await standing(table, 1 + SECONDS)];
  await page.click("#analyse");
  await page.waitForSelector("#analysis", { state: "hidden" });
  return Math.round((to.nodes - from.nodes) / (to.cpu - from.cpu));
}

/** @param {string} game */
function inProgram(game) {
  const command = [program("gamebench"), "analyse", game, "--lines", "3", "--time", `${SECONDS}s`, "--json"];
  const script = 'TIMEFORMAT="%U %S"; { time "$@"; } 2>&1';
  const [answer = "", times = ""] = execFileSync("bash", ["-c", script, "bash", ...command], {
    encoding: "utf8",
  }).split("\n");
  return Math.round(JSON.parse(answer).nodes / times.split(" ").reduce((sum, it) => sum + Number(it), 0));
}

try {
  const table = await Table.open(scope, browser, await serveSite(scope));
  const rows = [];
  for (const game of GAMES) {
    const [site, native] = [await inSite(table, game), inProgram(game)];
    rows.push({ game, site, native, ratio: (site / native).toFixed(2) });
  }
  console.table(rows);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
