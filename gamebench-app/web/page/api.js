// The server holds the game. The page sends commands, and draws each view that comes back.

import { messageOf, setText, toast } from "./dom.js";

/** @import { Command, View } from "./types.js" */

const RETRY_MS = 1000;

/**
 * Rejects with the server's own explanation.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error("the server does not answer");
  });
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
    /** @type {View | null} */
    const view = await request(`view/${revision}`)
      .then((response) => response.json())
      .catch(() => null);
    revision = view?.revision ?? 0;
    if (view) {
      show(view);
    } else {
      lost();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
