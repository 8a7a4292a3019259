// The nodes a second of live analysis in the static site at GAMEBENCH_SITE, and in `gamebench serve`.

import { launchBrowser, serve, serveSite, Table } from "../tests/harness.js";

const GAMES = ["connect4", "gomoku", "go", "othello", "chess"];

/** @type {(() => unknown)[]} */
const cleanUps = [];
const scope = { after: (/** @type {() => unknown} */ cleanUp) => void cleanUps.push(cleanUp) };
const browser = await launchBrowser();

/**
 * Analyses the position after the engine's first move for 2 s or more.
 * @param {Table} table
 * @param {string} game
 */
async function nodesPerSecond(table, game) {
  const { page } = table;
  await page.click("#new");
  await page.click(`#games label:has([value=${game}])`);
  await page.selectOption("#new-seat-0", "hard");
  await page.selectOption("#new-seat-1", "person");
  await page.click("#new-submit");
  await table.sees("#title", new RegExp(`^${game}$`, "i"));
  await table.counts("#history button", 1);
  await page.click("#analyse");
  await table.sees("#effort", /in ([2-9]|\d\d)\./);
  const [, nodes, seconds] =
    /([\d,]+) nodes in ([\d.]+)/.exec((await page.textContent("#effort")) ?? "") ?? [];
  await page.click("#analyse");
  await page.waitForSelector("#analysis", { state: "hidden" });
  return Math.round(Number(nodes?.replaceAll(",", "")) / Number(seconds));
}

try {
  const site = await Table.open(scope, browser, await serveSite(scope));
  const server = await Table.open(scope, browser, await serve(scope, "connect4"));
  const rows = [];
  for (const game of GAMES) {
    const [inSite, native] = [await nodesPerSecond(site, game), await nodesPerSecond(server, game)];
    rows.push({ game, site: inSite, native, ratio: (inSite / native).toFixed(2) });
  }
  console.table(rows);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
