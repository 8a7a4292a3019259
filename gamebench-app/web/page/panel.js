// The state of the game in words, the players, the history and the buttons that act on them.

import { send } from "./api.js";
import {
  button,
  capitalised,
  element,
  html,
  redraw,
  revealCurrent,
  select,
  setText,
  timeText,
} from "./dom.js";
import { sideOf } from "./pieces.js";

/** @import { Command, Menu, Player, View } from "./types.js" */
/** @typedef {{label: string, command: Command, style: string, isAvailable: boolean}} Action */

export const PLAYERS = /** @type {const} */ ([0, 1]);

/**
 * Fills the two menus whose ids start with `prefix`, and returns a function that reads them.
 * @param {string} prefix
 * @param {Menu} menu
 * @returns {() => [string, string]}
 */
export function seatMenus(prefix, menu) {
  for (const player of PLAYERS) {
    const choices = menu.seats.map(
      (seat) => new Option(seat === "person" ? "Person" : `Engine: ${seat}`, seat),
    );
    select(`${prefix}-${player}`).replaceChildren(...choices);
  }
  return () => [select(`${prefix}-0`).value, select(`${prefix}-1`).value];
}

/** @param {Menu} menu */
export function setUpPanel(menu) {
  const seats = seatMenus("#seat", menu);
  element("#players").onchange = () => send({ seats: seats() });
  const seconds = select("#seconds");
  seconds.replaceChildren(...menu.seconds.map((time) => new Option(`${time} s`, String(time))));
  seconds.onchange = () => send({ seconds: Number(seconds.value) });
}

/** @param {View} view */
export function showPanel(view) {
  document.title = `${view.status} · gamebench`;
  setText("#title", capitalised(view.game));
  const settings = Object.entries(view.settings).flatMap(([key, value]) =>
    value === "false" || value === "0" ? [] : `${capitalised(key)}: ${value}`,
  );
  setText("#settings", settings.join(" · "));
  setText("#status", view.status);
  setText("#detail", view.detail ?? "");
  element("#banner").classList.toggle("over", view.next === null);
  element("#board-text").hidden = view.grid !== null || view.text === null;
  setText("#board-text", view.text ?? "");
  choose("#seconds", String(view.seconds));
  offer("#undo", "undo", view.canUndo);
  offer("#redo", "redo", view.canRedo);
  offer("#hint", "hint", view.canPlay && !view.hinting);
  offer("#to-start", { goTo: 0 }, view.cursor > 0);
  offer("#back", { goTo: view.cursor - 1 }, view.cursor > 0);
  offer("#on", { goTo: view.cursor + 1 }, view.cursor < view.end);
  offer("#to-end", { goTo: view.end }, view.cursor < view.end);
  PLAYERS.forEach((player) => showPlayer(view, player));
  showActions(view);
  showHistory(view);
}

/**
 * An unavailable button is not `disabled`, which would take the keyboard's focus from it.
 * @param {string} selector
 * @param {Command} command
 * @param {boolean} isAvailable
 */
export function offer(selector, command, isAvailable) {
  button(selector).ariaDisabled = String(!isAvailable);
  button(selector).onclick = isAvailable ? () => send(command) : null;
}

/**
 * Leaves a menu alone until its value changes, since someone may have it open.
 * @param {string} selector
 * @param {string} value
 */
function choose(selector, value) {
  const menu = select(selector);
  if (menu.dataset.shown !== value) menu.value = menu.dataset.shown = value;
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
  setText(`${card} b`, view.names[player]);
  select(`#seat-${player}`).ariaLabel = `Who plays ${view.names[player]}`;
  choose(`#seat-${player}`, view.seats[player]);
  const seconds = view.history.slice(0, view.cursor).findLast((turn) => turn.player === player)?.seconds;
  const facts = view.counters.map(({ name, values }) => `${capitalised(name)} ${values[player]}`);
  if (typeof seconds === "number") facts.push(timeText(seconds));
  setText(`${card} small`, facts.join(" · "));
}

/**
 * The moves that have no place on the grid, and the ways to go on when play has stopped.
 * @param {View} view
 */
function showActions(view) {
  const hasPerson = view.seats.includes("person");
  /** @type {(label: string, command: Command, style?: string, isAvailable?: boolean) => Action} */
  const action = (label, command, style = "", isAvailable = true) => ({ label, command, style, isAvailable });
  const actions = [
    view.waiting && action("Continue", "continue", "primary"),
    view.thinking && !hasPerson && action("Pause", "pause"),
    view.counting && action("Resume play", "resume"),
    view.next === null && action("Rematch", "rematch", "primary"),
    ...view.otherMoves.map((play) =>
      action(view.grid ? capitalised(play) : play, { play }, "", view.canPlay),
    ),
    hasPerson && action("Resign", "resign", "quiet", view.next !== null && view.cursor === view.end),
  ].filter((offered) => offered !== false);
  redraw(element("#actions"), actions, () =>
    actions.map(({ label, command, style, isAvailable }) => {
      const shown = html("button", { class: style, "aria-disabled": String(!isAvailable) }, label);
      // The second half of a double click may land on a button that the first has brought up.
      shown.onclick = (event) => isAvailable && event.detail < 2 && send(command);
      return shown;
    }),
  );
}

/** @param {View} view */
function showHistory({ history, cursor, analysing }) {
  const list = element("#history");
  const build = () => {
    let number = 0;
    return history.map(({ text, player, seconds }, index) => {
      const turn = html(
        "button",
        { "aria-current": String(index + 1 === cursor), tabindex: index + 1 === cursor ? 0 : -1 },
        html("small", {}, player === null ? "" : String(++number)),
        html("i", { class: player === null ? "" : `chip ${sideOf(player)}` }),
        html("b", {}, text),
        html("small", {}, seconds === null ? "" : timeText(seconds)),
      );
      turn.onclick = () => send({ goTo: index + 1 });
      return turn;
    });
  };
  // Analysis takes some of the list's room.
  if (redraw(list, [history, cursor, analysing], build)) revealCurrent(list);
}
