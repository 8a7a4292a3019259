// Joins the parts of the page.

import { showAnalysis, showSuite } from "./analysis.js";
import { follow, post, request } from "./api.js";
import { Board } from "./board.js";
import { button, element, setText } from "./dom.js";
import { setUpFiles } from "./files.js";
import { askForNewGame } from "./new-game.js";
import { setUpPanel, showPanel } from "./panel.js";

/** @import { Menu, View } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  n: "#new",
  u: "#undo",
  r: "#redo",
  h: "#hint",
  a: "#analyse",
  "[": "#back",
  "]": "#on",
  home: "#to-start",
  end: "#to-end",
};

/** @type {View | null} */
let view = null;
let captioned = "";
const board = new Board(showCaption);

/** Names the place under the cursor, and during analysis adds the game's report on it. */
async function showCaption() {
  const cell = board.aimedCell;
  const subject = JSON.stringify([cell, view?.cursor, view?.analysing, view?.counting]);
  if (subject === captioned) return;
  captioned = subject;
  if (view?.counting) return setText("#caption", "Choose stones to mark them as dead or alive.");
  if (!view || cell?.action === undefined) return setText("#caption", "");
  const { action, piece, kind, forbidden, label } = cell;
  const content =
    piece === undefined ? label : [view.names[piece], kind?.name ?? label ?? ""].join(" ").trim();
  const name = content ? `${action}: ${content}` : action;
  setText("#caption", forbidden === undefined ? name : `${action} is forbidden: ${forbidden}`);
  if (!view.analysing || piece !== undefined) return;
  /** @type {string[]} */
  const report = await post("report", action).then(
    (response) => response.json(),
    () => [],
  );
  if (subject === captioned && report.length > 0) setText("#caption", report.join("\n"));
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const target = SHORTCUTS[event.key.toLowerCase()];
  const isTyping = document.querySelector("dialog[open]") || event.target instanceof HTMLSelectElement;
  // Some keyboards need AltGr or Option for the brackets.
  const isModified =
    (event.ctrlKey && !event.altKey) || event.metaKey || (event.altKey && /\w/.test(event.key));
  if (!target || isTyping || isModified) return;
  event.preventDefault();
  element(target).click();
}

/** @type {Menu} */
const menu = await (await request("menu")).json();
setUpPanel(menu);
setUpFiles();
button("#new").onclick = () => view && askForNewGame(menu, view);
document.addEventListener("keydown", pressShortcut);

await follow(
  (latest) => {
    view = latest;
    board.show(view);
    showAnalysis(view);
    showSuite(view);
    showPanel(view);
    void showCaption();
  },
  () => {
    setText("#status", "The server has stopped");
    setText("#detail", "Start it again, and this page will find it.");
  },
);
