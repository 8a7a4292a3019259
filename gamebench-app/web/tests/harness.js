// Starts the real program and a real browser. GAMEBENCH_BIN is the folder of the built programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { View } from "../page/types.js" */
/** @typedef {{after: (cleanUp: () => unknown) => void}} Scope */

/** @param {string} name */
export function program(name) {
  const folder = process.env.GAMEBENCH_BIN ?? new URL("../../../target/debug", import.meta.url).pathname;
  return path.resolve(folder, name);
}

export function launchBrowser() {
  const candidates = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? candidates.find(existsSync),
    args: ["--disable-gpu"],
  });
}

/**
 * @param {Scope} scope
 * @param {string} game
 * @returns {Promise<string>} The server's address.
 */
export async function serve(scope, game, name = "gamebench") {
  const server = spawn(program(name), ["serve", game, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  scope.after(() => server.kill());
  const ended = once(server, "exit").then(() => ["the server ended"]);
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return url;
}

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
    return (await fetch(`${this.url}api/view/0`)).json();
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
  }

  async copy() {
    await this.page.click("#copy");
    await this.sees("#toast", "copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
