// Joins the parts of the page.

import { showAnalysis } from "./analysis.js";
import { follow, get, news, post, send } from "./api.js";
import { Board } from "./board.js";
import { element, setText } from "./dom.js";
import { setUpEarlierGames } from "./earlier.js";
import { setUpFiles } from "./files.js";
import { OUTAGE } from "./link.js";
import { showMoves } from "./moves.js";
import { offerNewGame } from "./new-game.js";
import { forgetChoices, setUpPanel, showPanel } from "./panel.js";
import { showRules } from "./rules.js";
import { showSuite } from "./suite.js";

/** @import { View } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  n: "#new",
  u: "#undo",
  r: "#redo",
  h: "#hint",
  a: "#analyse",
  m: "#find-mistakes",
  e: "#earlier",
  "?": "#rules",
  "[": "#back",
  "]": "#on",
  home: "#to-start",
  end: "#to-end",
};

/** @type {View | null} */
let view = null;
let isLost = false;
let captioned = "";
const board = new Board(showCaption);

/** Names the place under the cursor, and during analysis adds the game's report on it. */
async function showCaption() {
  const cell = board.aimedCell;
  const subject = JSON.stringify([cell, board.awaitsTap, view?.visit, view?.analysing]);
  if (subject === captioned) return;
  captioned = subject;
  element("#caption").classList.toggle("prompt", board.awaitsTap && cell !== undefined);
  if (view?.counting) {
    const verb = board.awaitsTap ? "Tap again" : "Choose stones";
    return setText("#caption", `${verb} to mark them as dead or alive.`);
  }
  if (!view || cell?.action === undefined) return setText("#caption", "");
  const { action, piece, kind, forbidden, label } = cell;
  const content =
    piece === undefined ? label : [view.names[piece], kind?.name ?? label ?? ""].join(" ").trim();
  const name = content ? `${action}: ${content}` : action;
  const prompt = board.awaitsTap && cell.legal && view.canPlay ? [`Tap again to play ${action}.`] : [];
  setText("#caption", prompt[0] ?? (forbidden === undefined ? name : `${action} is forbidden: ${forbidden}`));
  if (!view.analysing || piece !== undefined) return;
  /** @type {string[]} */
  const report = await post("report", action).catch(() => []);
  if (subject === captioned && report.length > 0) setText("#caption", [...prompt, ...report].join("\n"));
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const target = SHORTCUTS[event.key.toLowerCase()];
  const isTyping = document.querySelector("dialog[open]") || event.target instanceof HTMLSelectElement;
  // Some keyboards need AltGr or Option for the brackets.
  const isModified =
    (event.ctrlKey && !event.altKey) || event.metaKey || (event.altKey && /\w/.test(event.key));
  if (isTyping || isModified) return;
  if (event.key.toLowerCase() === "v") send("nextVariation");
  if (!target) return;
  event.preventDefault();
  element(target).click();
}

function draw() {
  if (view) {
    board.show(view);
    for (const show of [showPanel, showMoves, showAnalysis, showSuite, showRules, offerNewGame]) show(view);
    void showCaption();
  }
  if (isLost) {
    setText("#status", OUTAGE.status);
    setText("#detail", OUTAGE.detail);
  }
}

const menu = await get("menu").catch((error) => {
  isLost = true;
  draw();
  throw error;
});
setUpPanel(menu);
setUpFiles();
setUpEarlierGames();
document.addEventListener("keydown", pressShortcut);
news.addEventListener("refused", () => {
  forgetChoices();
  draw();
});

await follow((latest) => {
  // A message ends with the position, or the outage, that it was about.
  if (latest && (isLost || latest.visit !== view?.visit)) setText("#toast", "");
  [view, isLost] = [latest ?? view, latest === null];
  draw();
});
