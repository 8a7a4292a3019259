// The dialog that reopens an earlier game.

import { attempt, get, order } from "./api.js";
import { FormDialog } from "./dialog.js";
import { button, element, html, titleOf } from "./dom.js";

/** @import { EarlierGame } from "./types.js" */

const dialog = new FormDialog("earlier");
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function setUpEarlierGames() {
  button("#earlier").onclick = () =>
    attempt(async () => {
      /** @type {EarlierGame[]} */
      const games = await get("earlier");
      element("#earlier-games").replaceChildren(...games.map(describe));
      dialog.open(
        (chosen) => order({ reopen: Number(chosen?.dataset.id) }),
        () => element("#board").focus({ preventScroll: true }),
      );
    });
}

/** @param {EarlierGame} game */
function describe({ id, summary: { game, players, moves, status, changed } }) {
  const [name = "", settings = ""] = game.split(/:(.*)/);
  const reopen = html(
    "button",
    { "data-id": id },
    html("b", {}, `${titleOf(name)}: ${players.join(" – ")}`),
    html("span", {}, `${moves} move${moves === 1 ? "" : "s"} · ${status} · ${dates.format(1000 * changed)}`),
    html("small", {}, settings.replaceAll(",", " · ")),
  );
  const forget = html("button", { type: "button", class: "quiet" }, "Delete");
  const row = html("li", {}, reopen, forget);
  forget.onblur = () => (forget.textContent = "Delete");
  forget.onclick = (event) => {
    if (forget.textContent === "Delete") forget.textContent = "Really?";
    else if (event.detail < 2)
      order({ forget: id }).then(
        () => row.remove(),
        (error) => dialog.complain(error),
      );
  };
  return row;
}
