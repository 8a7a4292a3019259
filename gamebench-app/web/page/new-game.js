// The dialog that chooses a game, its options and its players.

import { post } from "./api.js";
import { capitalised, element, FormDialog, html, setText } from "./dom.js";
import { PLAYERS, seatMenus } from "./panel.js";

/** @import { GameInfo, Menu, Options, View } from "./types.js" */

const dialog = new FormDialog("new", "Start");
const optionMenus = () => [...element("#options").querySelectorAll("select")];
let questions = 0;

/**
 * @param {Menu} menu
 * @param {View} view
 */
export function askForNewGame(menu, view) {
  const { menus, seats } = seatMenus("new-seat", menu);
  const seatFields = PLAYERS.map((player) => {
    menus[player].value = view.seats[player];
    return html("label", {}, html("span", { id: `new-name-${player}` }), menus[player]);
  });
  element("#new-seats").replaceChildren(...seatFields);

  let picked = view.game;
  /** @param {GameInfo} game */
  const pick = (game) => {
    picked = game.name;
    showOptions(game, game.name === view.game ? view.options : {});
    void preview(game);
    element("#options").onchange = () => preview(game);
  };

  const cards = menu.games.map((game) => {
    const radio = html("input", { type: "radio", name: "game", value: game.name });
    radio.onchange = () => pick(game);
    radio.autofocus = radio.checked = game.name === view.game;
    if (radio.checked) pick(game);
    return html(
      "label",
      {},
      radio,
      html("b", {}, capitalised(game.name)),
      html("small", {}, capitalised(game.about)),
    );
  });
  element("#games").replaceChildren(...cards);
  dialog.open(
    () => post("command", { newGame: { game: picked, options: chosenOptions(), seats: seats() } }),
    () => element("#board").focus({ preventScroll: true }),
  );
}

/**
 * @param {GameInfo} game
 * @param {Options} chosen
 */
function showOptions(game, chosen) {
  const fields = game.options.map(({ name, about, choices }) => {
    const values = new Set([...choices, chosen[name] ?? ""]);
    values.delete("");
    const menu = html(
      "select",
      { name },
      new Option("default", ""),
      ...[...values].map((value) => new Option(value)),
    );
    menu.value = chosen[name] ?? "";
    return html("label", { title: about }, capitalised(name), menu);
  });
  element("#options").replaceChildren(...fields);
}

function chosenOptions() {
  return Object.fromEntries(optionMenus().flatMap(({ name, value }) => (value ? [[name, value]] : [])));
}

/**
 * Defaults depend on the other options, and some options do not go together: the game says how.
 * @param {GameInfo} game
 */
async function preview(game) {
  const question = ++questions;
  try {
    const response = await post("variant", { game: game.name, options: chosenOptions() });
    /** @type {{settings: Options, names: [string, string]}} */
    const { settings, names } = await response.json();
    if (question !== questions) return;
    dialog.complain("");
    PLAYERS.forEach((player) => setText(`#new-name-${player}`, names[player]));
    for (const { name, value, options } of optionMenus()) {
      const setting = value ? undefined : settings[name];
      if (options[0]) options[0].text = setting ? `${setting} (default)` : "default";
    }
  } catch (error) {
    if (question === questions) dialog.complain(error);
  }
}
