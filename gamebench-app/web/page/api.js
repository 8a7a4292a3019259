// The server holds the game. The page sends commands, and draws each view that comes back.

import { messageOf, setText, toast } from "./dom.js";

/** @import { Command, View } from "./types.js" */

const RETRY_MS = 1000;
/** Analysis has news far more often than anyone can read it, and each view is the whole game. */
const ANALYSIS_MS = 200;

/** Called when the server has answered something that may have changed the game. */
let onPosted = () => {};

/**
 * Rejects with the server's own explanation.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error("the server does not answer");
  });
  if (init?.method === "POST") onPosted();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {unknown} body
 */
export function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * Runs `task` and shows its failure.
 * @param {() => Promise<unknown>} task
 */
export function attempt(task) {
  setText("#toast", "");
  return task().catch((error) => toast(messageOf(error)));
}

/** @type {Promise<unknown>} */
let lastSent = Promise.resolve();

/**
 * Commands go one at a time, so that they arrive in order.
 * @param {Command} command
 */
export function send(command) {
  lastSent = lastSent.then(() => attempt(() => post("command", command)));
}

/**
 * Calls `show` with every change of the game, and `lost` while there is no server.
 * @param {(view: View) => void} show
 * @param {() => void} lost
 */
export async function follow(show, lost) {
  for (let revision = 0; ;) {
    const posted = new Promise((resolve) => (onPosted = () => resolve(null)));
    /** @type {View | null} */
    const view = await request(`view/${revision}`)
      .then((response) => response.json())
      .catch(() => null);
    revision = view?.revision ?? 0;
    if (view) show(view);
    else lost();
    const rest = view ? (view.analysing && !view.thinking && !view.hinting ? ANALYSIS_MS : 0) : RETRY_MS;
    if (rest > 0) await Promise.race([posted, new Promise((resolve) => setTimeout(resolve, rest))]);
  }
}
