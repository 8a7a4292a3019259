// The dialog that chooses a game, its options and its players.

import { attempt, get, order, post } from "./api.js";
import { FormDialog } from "./dialog.js";
import { button, capitalised, element, html, select, setText, titleOf } from "./dom.js";
import { PLAYERS, seatFields } from "./panel.js";
import { ruleList } from "./rules.js";

/** @import { Field, GameInfo, Menu, Options, Preview, View } from "./types.js" */

const dialog = new FormDialog("new", "Start");
/** What the dialog has come to, once the server has answered the last change. */
let choice = Promise.resolve({ game: "", options: /** @type {Options} */ ({}) });

/** @param {View} view */
export function offerNewGame(view) {
  button("#new").onclick = () => attempt(async () => ask(await get("menu"), view));
}

/**
 * @param {Menu} menu
 * @param {View} view
 */
function ask(menu, view) {
  const { fields, seats } = seatFields("new-seat", menu);
  element("#new-seats").replaceChildren(...fields);
  for (const player of PLAYERS) select(`#new-seat-${player}`).value = view.seats[player];

  const cards = menu.games.map((game) => {
    const radio = html("input", { type: "radio", name: "game", value: game.name });
    radio.onchange = () => pick(game, game.chosen);
    radio.autofocus = radio.checked = game.name === view.game;
    if (radio.checked) pick(game, game.chosen);
    return html("label", {}, radio, titleOf(game.name));
  });
  element("#games").replaceChildren(...cards);
  dialog.open(
    async () => order({ newGame: { ...(await choice), seats: seats() } }),
    () => element("#board").focus({ preventScroll: true }),
  );
}

/**
 * Defaults depend on the other options, and some options do not go together: the game says how.
 * @param {GameInfo} game
 * @param {Options} wanted
 */
function pick(game, wanted) {
  const asked = post("variant", { game: game.name, options: wanted }).then(
    (/** @type {Preview} */ preview) => {
      if (asked === choice) show(game, preview);
      const options = preview.fields.flatMap(({ name, value }) => (value === null ? [] : [[name, value]]));
      return { game: game.name, options: Object.fromEntries(options) };
    },
  );
  choice = asked;
  asked.catch((error) => asked === choice && dialog.complain(error));
}

/**
 * @param {GameInfo} game
 * @param {Preview} preview
 */
function show(game, { fields, names, rules }) {
  PLAYERS.forEach((player) => setText(`#new-seat-name-${player}`, names[player]));
  element("#new-rules").replaceChildren(html("b", {}, capitalised(game.about)), ruleList(rules));
  const options = element("#options");
  const focused = options.querySelector("select:focus")?.getAttribute("name");
  options.replaceChildren(...fields.map(optionField));
  const menus = [...options.querySelectorAll("select")];
  menus.find(({ name }) => name === focused)?.focus();
  options.onchange = () =>
    pick(game, Object.fromEntries(menus.flatMap(({ name, value }) => (value ? [[name, value]] : []))));
}

/** @param {Field} field */
function optionField({ name, about, choices, value, usual }) {
  const menu = html(
    "select",
    { name },
    new Option(usual === null ? "default" : `${usual} (default)`, ""),
    ...choices.map((choice) => new Option(choice)),
  );
  menu.value = value ?? "";
  return html("label", { title: about }, capitalised(name), menu);
}
