// The state of the game in words, the players, and the buttons that act on them.

import { offer, order, send } from "./api.js";
import { FormDialog } from "./dialog.js";
import { button, capitalised, element, html, redraw, select, setText, timeText, titleOf } from "./dom.js";
import { sideOf } from "./pieces.js";

/** @import { Command, Menu, Player, View } from "./types.js" */
/** @typedef {{label: string, command: Command, style: string, isAvailable: boolean}} Action */

export const PLAYERS = /** @type {const} */ ([0, 1]);

const resignation = new FormDialog("resign", "Resign");

/**
 * A field for each player of who may play that side, and a function that reads both.
 * @param {string} prefix What their ids start with.
 * @param {Menu} menu
 */
export function seatFields(prefix, menu) {
  const choices = () =>
    menu.seats.map((seat) => new Option(seat === "person" ? "Person" : `Engine: ${seat}`, seat));
  const fields = PLAYERS.map((player) =>
    html(
      "label",
      {},
      html("span", { id: `${prefix}-name-${player}` }),
      html("select", { id: `${prefix}-${player}` }, ...choices()),
    ),
  );
  /** @type {() => [string, string]} */
  const seats = () => [select(`#${prefix}-0`).value, select(`#${prefix}-1`).value];
  return { fields, seats };
}

/** @param {Player | undefined} player */
export const chip = (player) => html("i", { class: player === undefined ? "" : `chip ${sideOf(player)}` });

/** @param {Menu} menu */
export function setUpPanel(menu) {
  const cards = PLAYERS.map((player) =>
    html("div", { class: "player", id: `player-${player}` }, chip(player), html("b"), html("small")),
  );
  element("#players").replaceChildren(...cards);
  const { fields, seats } = seatFields("seat", menu);
  element("#seats").replaceChildren(...fields);
  element("#seats").onchange = () => send({ seats: seats() });
  const seconds = select("#seconds");
  seconds.replaceChildren(...menu.seconds.map((time) => new Option(`${time} s`, String(time))));
  seconds.onchange = () => send({ seconds: Number(seconds.value) });
}

/** @param {View} view */
export function showPanel(view) {
  document.title = `${view.status} · gamebench`;
  setText("#title", titleOf(view.game));
  setText("#status", view.status);
  setText("#whereabouts", view.whereabouts ?? "");
  setText("#detail", view.detail ?? "");
  element("#banner").classList.toggle("over", view.next === null);
  element("#table").classList.toggle("reviewing", view.reviewing);
  element("#tabletop").hidden = view.grid !== null;
  element("#board-text").hidden = view.text === null;
  setText("#board-text", view.text ?? "");
  showChoice(select("#seconds"), String(view.seconds));
  offer("#undo", "undo", view.canUndo);
  offer("#redo", "redo", view.canRedo);
  offer("#hint", "hint", view.canPlay && !view.hinting);
  offer("#to-start", { goTo: 0 }, view.cursor > 0);
  offer("#back", { step: -1 }, view.cursor > 0);
  offer("#on", { step: 1 }, view.cursor < view.end);
  offer("#to-end", { goTo: Number.MAX_SAFE_INTEGER }, view.cursor < view.end);
  offer("#swap-sides", "swapSides", view.seats[0] !== view.seats[1]);
  PLAYERS.forEach((player) => showPlayer(view, player));
  offerResignation(view);
  showActions(view);
}

/**
 * Leaves a control alone until its value changes, since someone may be using it.
 * @param {HTMLSelectElement | HTMLInputElement} control
 * @param {string | boolean} value
 */
export function showChoice(control, value) {
  if (control.dataset.shown === String(value)) return;
  control.dataset.shown = String(value);
  Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
}

/** Makes the next view set every control, since one may hold what the server has never accepted. */
export function forgetChoices() {
  for (const control of document.querySelectorAll("[data-shown]")) control.removeAttribute("data-shown");
}

/**
 * @param {View} view
 * @param {Player} player
 */
function showPlayer(view, player) {
  const card = `#player-${player}`;
  const isNext = view.next === player;
  element(card).classList.toggle("next", isNext);
  element(card).classList.toggle("thinking", isNext && (view.thinking || view.hinting));
  const name = view.players[player] ?? view.names[player];
  setText(`${card} b`, name);
  element(card).title = name;
  setText(`#seat-name-${player}`, view.names[player]);
  showChoice(select(`#seat-${player}`), view.seats[player]);
  const seconds = view.history.slice(0, view.cursor).findLast((turn) => turn.player === player)?.seconds;
  const facts = view.counts[player].map(capitalised);
  if (seconds !== undefined) facts.push(timeText(seconds));
  setText(`${card} small`, facts.join(" · "));
}

/** @param {View} view */
function offerResignation({ resigner, names }) {
  button("#resign").ariaDisabled = String(resigner === null);
  button("#resign").onclick = () => {
    if (resigner === null) return;
    setText("#resign-heading", `Resign the game for ${names[resigner]}?`);
    resignation.open(() => order("resign"));
  };
}

/**
 * The moves that have no place on the grid, and the ways to go on when play has stopped.
 * @param {View} view
 */
function showActions(view) {
  /** @type {(label: string, command: Command, style?: string, isAvailable?: boolean) => Action} */
  const action = (label, command, style = "", isAvailable = true) => ({ label, command, style, isAvailable });
  const actions = [
    view.waiting && action("Continue", "continue", "primary"),
    view.thinking && !view.seats.includes("person") && action("Pause", "pause"),
    view.counting && action("Resume play", "resume"),
    view.next === null && action("Rematch", "rematch", "primary"),
    ...view.otherMoves.map((play) =>
      action(/^[a-z]{3,}$/.test(play) ? capitalised(play) : play, { play }, "", view.canPlay),
    ),
    view.inVariation && action("Main line", "mainLine", "quiet"),
    view.inVariation && action("Make this main", "promote", "quiet"),
  ].filter((offered) => offered !== false);
  redraw(element("#actions"), actions, () =>
    actions.map(({ label, command, style, isAvailable }) => {
      const shown = html("button", { class: style, "aria-disabled": String(!isAvailable) }, label);
      shown.onclick = (event) => {
        // The second half of a double click may land on a button that the first has brought up.
        if (isAvailable && event.detail < 2) send(command);
      };
      return shown;
    }),
  );
}
