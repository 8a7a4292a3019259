// The state of the game in words, the players, the history and the buttons that act on them.

import { send } from "./api.js";
import { button, capitalised, element, html, LongList, redraw, select, setText, timeText } from "./dom.js";
import { sideOf } from "./pieces.js";

/** @import { Command, Menu, Player, Turn, View } from "./types.js" */
/** @typedef {{label: string, command: Command, style: string, isAvailable: boolean}} Action */

export const PLAYERS = /** @type {const} */ ([0, 1]);

/**
 * A menu for each player of who may play that side, and a function that reads both.
 * @param {string} prefix What their ids start with.
 * @param {Menu} menu
 */
export function seatMenus(prefix, menu) {
  const choices = () =>
    menu.seats.map((seat) => new Option(seat === "person" ? "Person" : `Engine: ${seat}`, seat));
  const menus = /** @type {[HTMLSelectElement, HTMLSelectElement]} */ (
    PLAYERS.map((player) => html("select", { id: `${prefix}-${player}` }, ...choices()))
  );
  /** @type {() => [string, string]} */
  const seats = () => [menus[0].value, menus[1].value];
  return { menus, seats };
}

/** @param {Player | null} player */
const chip = (player) => html("i", { class: player === null ? "" : `chip ${sideOf(player)}` });

/** @type {LongList<Turn & {number: number}>} */
const turns = new LongList(
  element("#history"),
  ({ text, player, seconds, number }) => [
    html("small", {}, player === null ? "" : String(number)),
    chip(player),
    html("b", {}, text),
    html("small", {}, seconds === null ? "" : timeText(seconds)),
  ],
  (index) => send({ goTo: index + 1 }),
);

/** @param {Menu} menu */
export function setUpPanel(menu) {
  const { menus, seats } = seatMenus("seat", menu);
  const cards = PLAYERS.map((player) =>
    html(
      "div",
      { class: "player", id: `player-${player}` },
      chip(player),
      html("b"),
      menus[player],
      html("small"),
    ),
  );
  element("#players").replaceChildren(...cards);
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
  const facts = view.counts[player].map(capitalised);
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
      action(view.grid && /^[a-z]+$/.test(play) ? capitalised(play) : play, { play }, "", view.canPlay),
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
function showHistory({ history, cursor }) {
  let number = 0;
  const numbered = history.map((turn) =>
    Object.assign(turn, { number: turn.player === null ? 0 : ++number }),
  );
  turns.show(numbered, cursor - 1);
}
