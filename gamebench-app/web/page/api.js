// A session holds the game. The page sends commands, and draws each view that comes back.

import { button, messageOf, setText, toast } from "./dom.js";
import { ask, watch } from "./link.js";

/** @import { Command, View } from "./types.js" */

/** Analysis has news far more often than anyone can read it, and each view is the whole game. */
const ANALYSIS_MS = 200;

/** Tells of a `change` in the session, and of a command that it has `refused`. */
export const news = new EventTarget();
/** The latest that the session has spoken of, or 0 if it must be asked. */
let revision = 0;
/** Cuts short the rest between two views. */
let onAccepted = () => {};

/** @param {number} latest */
function announce(latest) {
  revision = latest && Math.max(revision, latest);
  news.dispatchEvent(new Event("change"));
}

/** @param {string} name */
const next = (name) => new Promise((resolve) => news.addEventListener(name, resolve, { once: true }));
/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Rejects with the session's own explanation.
 * @param {string} path
 * @param {Blob | string} [body]
 */
export async function request(path, body) {
  const response = await ask(path, body);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path */
export const get = async (path) => (await request(path)).json();

/**
 * @param {string} path
 * @param {unknown} body
 */
export const post = async (path, body) => (await request(path, JSON.stringify(body))).json();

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
export function order(command) {
  const answer = lastSent.then(async () => announce(await post("command", command)));
  lastSent = answer.then(
    () => onAccepted(),
    () => news.dispatchEvent(new Event("refused")),
  );
  return answer;
}

/** @param {Command} command */
export const send = (command) => void attempt(() => order(command));

/**
 * Makes a button send `command`. An unavailable one is not `disabled`, which would take the keyboard's
 * focus from it. It still sends, in silence, since a command on its way may have made it available.
 * @param {string} selector
 * @param {Command} command
 * @param {boolean} isAvailable
 */
export function offer(selector, command, isAvailable) {
  button(selector).ariaDisabled = String(!isAvailable);
  button(selector).onclick = () => (isAvailable ? send(command) : order(command).catch(() => {}));
}

/**
 * Calls `show` with every change of the game, and with `null` while the session does not answer.
 * @param {(view: View | null) => void} show
 */
export async function follow(show) {
  watch(announce);
  for (;;) {
    const accepted = new Promise((resolve) => (onAccepted = () => resolve(null)));
    // A restarted server counts from the start again.
    revision = 0;
    /** @type {View | null} */
    const view = await get("view").catch(() => null);
    show(view);
    revision = view ? revision || view.revision : 0;
    const isBusy = view && (view.analysing || view.seekingMistakes) && !view.thinking && !view.hinting;
    if (isBusy) await Promise.race([accepted, sleep(ANALYSIS_MS)]);
    if (!view) await next("change");
    while (view && revision !== 0 && revision <= view.revision) await next("change");
  }
}
