// Starts the real program and a real browser. GAMEBENCH_BIN is the folder of the built programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { View } from "../page/types.js" */
/** @typedef {{after: (cleanUp: () => unknown) => void}} Scope */

/** Generous, since a machine that runs tests is often busy. */
export const PATIENCE_MS = 120_000;

/** @param {string} name */
export function program(name) {
  const folder = process.env.GAMEBENCH_BIN ?? new URL("../../../target/debug", import.meta.url).pathname;
  return path.resolve(folder, name);
}

/** @param {string} name */
function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync);
}

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** The channel is the one that drives an ordinary Firefox, over WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr");
  return firefox.launch({ executablePath, channel: "moz-firefox" });
}

/** The program as a server, which keeps its games in a folder of the test's own. */
export class Server {
  data = mkdtempSync(path.join(tmpdir(), "gamebench-"));
  url = "";
  stop = async () => {};

  /** @param {Scope} scope */
  constructor(scope) {
    scope.after(() => this.stop().then(() => rmSync(this.data, { recursive: true })));
  }

  /**
   * Starts it, on the port that it had before.
   * @param {string[]} args
   */
  async start(...args) {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(program("gamebench"), ["serve", ...args, "--port", port, "--no-open"], {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, GAMEBENCH_DATA: this.data },
    });
    const ended = once(server, "exit").then(() => ["the server ended"]);
    this.stop = async () => {
      server.kill("SIGKILL");
      await ended;
    };
    [this.url] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    assert.match(this.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    return this.url;
  }
}

/**
 * @param {Scope} scope
 * @param {string} game
 * @returns {Promise<string>} The server's address.
 */
export const serve = (scope, game) => new Server(scope).start(game);

const MEDIA_TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/**
 * Serves the files of the static site that GAMEBENCH_SITE names and nothing else, below a folder as file hosts do.
 * @param {Scope} scope
 * @returns {Promise<string>} The site's address.
 */
export async function serveSite(scope) {
  const folder = process.env.GAMEBENCH_SITE ?? assert.fail("GAMEBENCH_SITE names no folder");
  const server = createServer(async ({ url = "" }, response) => {
    const name = /^\/games\/([\w.-]*)(\?|$)/.exec(url)?.[1]?.replace(/^$/, "index.html") ?? "";
    const content = await readFile(path.join(folder, name)).catch(() => null);
    response.writeHead(content ? 200 : 404, { "Content-Type": MEDIA_TYPES.get(path.extname(name)) ?? "" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scope.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/games/`;
}

/**
 * A game between two people.
 * @param {Scope} scope
 * @param {Browser} browser
 * @param {string} game
 * @param {{context?: BrowserContextOptions}} how
 */
export async function sitDown(scope, browser, game, { context } = {}) {
  const table = await Table.open(scope, browser, await serve(scope, game), context);
  await table.seat("person", "person");
  return table;
}

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

/** The page, driven as a person would drive it. */
export class Table {
  /**
   * Any error in the page's code fails the test.
   * @param {Scope} scope
   * @param {Browser} browser
   * @param {string} url
   * @param {BrowserContextOptions} options
   */
  static async open(scope, browser, url, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      viewport: { width: 1200, height: 760 },
      permissions,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    scope.after(() => context.close().then(() => assert.deepEqual(errors, [])));
    await page.goto(url);
    const table = new Table(page, url);
    await table.sees("#status", /to move/);
    return table;
  }

  /**
   * @param {Page} page
   * @param {string} url
   */
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** @returns {Promise<View>} */
  async view() {
    return (await fetch(`${this.url}api/view`)).json();
  }

  /**
   * Waits for an element with this text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  /**
   * Waits for this many elements.
   * @param {string} selector
   * @param {number} count
   */
  async counts(selector, count) {
    const check = (/** @type {{selector: string, count: number}} */ wanted) =>
      document.querySelectorAll(wanted.selector).length === wanted.count;
    await this.page.waitForFunction(check, { selector, count });
  }

  /**
   * Does something that sends a command, and waits for the server's answer.
   * @param {() => Promise<unknown>} act
   */
  async command(act) {
    await Promise.all([this.page.waitForResponse("**/api/command"), act()]);
  }

  /**
   * Waits for the moves listed, separated by spaces.
   * @param {string} moves
   */
  async lists(moves) {
    const check = (/** @type {string} */ wanted) =>
      [...document.querySelectorAll("#history b")].map((turn) => turn.firstChild?.textContent).join(" ") ===
      wanted;
    await this.page.locator("#history").scrollIntoViewIfNeeded();
    await this.page.waitForFunction(check, moves);
  }

  /**
   * Waits until every one of these elements lies within the window.
   * @param {string[]} selectors
   */
  async showsWhole(...selectors) {
    const check = (/** @type {string} */ selector) => {
      const shown = document.querySelector(selector);
      if (!shown) return false;
      const { top, bottom, left, right, height } = shown.getBoundingClientRect();
      const isCut = shown.scrollHeight > height + 1 && getComputedStyle(shown).overflowY !== "visible";
      return height > 0 && !isCut && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    };
    for (const selector of selectors) await this.page.waitForFunction(check, selector);
  }

  /**
   * @param {string} game
   * @param {Record<string, string>} options
   */
  async newGame(game, options = {}) {
    await this.page.click("#new");
    await this.page.click(`#games label:has([value=${game}])`);
    /** @type {import("../page/types.js").Menu} */
    const { games } = await (await fetch(`${this.url}api/menu`)).json();
    await this.sees("#new-rules b", games.find(({ name }) => name === game)?.about ?? game);
    for (const [name, value] of Object.entries(options)) await this.setOption(name, value);
    await this.command(() => this.page.click("#new-submit"));
    await this.sees("#title", new RegExp(`^${game.replaceAll("-", " ")}$`, "i"));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  async setOption(name, value) {
    // Each answer from the server replaces the menus, so this finds and sets one in a single step.
    const choose = (/** @type {{name: string, value: string}} */ { name, value }) => {
      const menu = document.querySelector(`#options [name=${name}]`);
      if (menu) Object.assign(menu, { value }).dispatchEvent(new Event("change", { bubbles: true }));
      return menu;
    };
    const menu = await this.page.waitForFunction(choose, { name, value });
    await this.page.waitForFunction((old) => !old?.isConnected, menu);
  }

  async resign() {
    await this.page.click("#resign");
    await this.command(() => this.page.click("#resign-submit"));
  }

  /**
   * @param {"record" | "suite"} kind
   * @param {string} text
   */
  async upload(kind, text) {
    const file = { name: kind, mimeType: "text/plain", buffer: Buffer.from(text) };
    await Promise.all([
      this.page.waitForResponse(`**/api/${kind}`),
      this.page.setInputFiles(`#${kind}-file`, file),
    ]);
  }

  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#save")]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  /** @param {string[]} seats */
  async seat(...seats) {
    // The second goes first, so that two engines never play by accident.
    for (const [player, seat] of [...seats.entries()].reverse()) {
      await this.command(() => this.page.selectOption(`#seat-${player}`, seat));
    }
  }

  /**
   * Where on the screen a move's cell is.
   * @param {string} move
   */
  async spot(move) {
    const { rows = [], surface } = (await this.view()).grid ?? {};
    const y = rows.findIndex((row) => row.some((cell) => cell.action === move));
    const x = rows[y]?.findIndex((cell) => cell.action === move);
    assert.ok(x !== undefined, `no cell stands for ${move}`);
    await this.page.waitForSelector(`body[data-surface=${surface}]`);
    return this.page.locator("#board svg").evaluate(
      (/** @type {SVGSVGElement} */ picture, cell) => {
        const { x, y } = new DOMPoint(cell.x * 40, cell.y * 40).matrixTransform(
          picture.getScreenCTM() ?? undefined,
        );
        return { x, y };
      },
      surface === "hexagons" ? { x: x + y / 2, y: (y * Math.sqrt(3)) / 2 } : { x, y },
    );
  }

  /** @param {string} moves */
  async click(moves) {
    for (const move of moves.split(" ")) {
      const { x, y } = await this.spot(move);
      await this.command(() => this.page.mouse.click(x, y));
    }
  }

  /** @param {string} move */
  async hover(move) {
    const { x, y } = await this.spot(move);
    await this.page.mouse.move(x, y);
  }

  /** @param {string} text */
  async import(text) {
    await this.page.click("#import");
    await this.page.fill("#import-text", text);
    await Promise.all([this.page.waitForResponse("**/api/record"), this.page.click("#import-submit")]);
    await this.page.waitForFunction(() => !document.querySelector("#import-dialog[open] .error:empty"));
  }

  async copy() {
    await this.page.click("#copy");
    await this.sees("#toast", "copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
