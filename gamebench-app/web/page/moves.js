// The line that is followed, its variations, and what the record says of them.

import { send } from "./api.js";
import { element, html, redraw, select, setText, timeText } from "./dom.js";
import { LongList } from "./long-list.js";
import { chip, showChoice } from "./panel.js";

/** @import { Branch, Turn, View } from "./types.js" */

/** Longer moves than this have a row each. */
const WIDEST_PAIRED = 6;

const turns = new LongList(element("#history"), describeTurn, (index) => send({ goTo: index + 1 }));

/** @param {Turn & {number: number}} turn */
function describeTurn({ text, player, seconds, number, forks, commented, mistake }) {
  const signs = [
    mistake && html("em", { class: "mistake", title: "A mistake" }, "?"),
    forks && html("em", { class: "forks", title: "Has variations" }, "+"),
    commented && html("em", { class: "commented", title: "Has a comment" }, "*"),
  ];
  return [
    html("small", {}, player === undefined ? "" : String(number)),
    chip(player),
    html(
      "b",
      { class: player === undefined ? "event" : "" },
      text,
      ...signs.filter((sign) => sign !== undefined),
    ),
    mistake
      ? html("small", { class: "better", title: mistake.advice }, `→ ${mistake.better}`)
      : html("small", {}, seconds === undefined ? "" : timeText(seconds)),
  ];
}

/** @param {View} view */
export function showMoves({
  history,
  cursor,
  facts,
  comment,
  alternatives,
  continuations,
  part: [part, parts],
}) {
  let number = 0;
  const numbered = history.map((turn) => ({ ...turn, number: turn.player === undefined ? 0 : ++number }));
  element("#history").classList.toggle(
    "wide",
    history.some(({ text, mistake }) => text.length + (mistake?.better.length ?? 0) > WIDEST_PAIRED),
  );
  turns.show(numbered, cursor - 1);
  redraw(element("#facts"), facts, () =>
    facts.map(([label, text]) => html("div", {}, html("dt", {}, label), html("dd", {}, text))),
  );
  const last = history[cursor - 1];
  setText("#advice", last?.mistake ? `${last.text} is a mistake: ${last.mistake.advice}.` : "");
  setText("#comment", comment ?? "");
  showFork("#alternatives", alternatives);
  showFork("#continuations", continuations);

  const menu = select("#part");
  menu.hidden = parts < 2;
  redraw(menu, parts, () => {
    delete menu.dataset.shown;
    return Array.from(
      { length: parts },
      (_, index) => new Option(`Game ${index + 1} of ${parts}`, String(index)),
    );
  });
  showChoice(menu, String(part));
  menu.onchange = () => send({ showPart: Number(menu.value) });
}

/**
 * @param {string} selector
 * @param {Branch[]} branches
 */
function showFork(selector, branches) {
  redraw(element(selector), branches, () =>
    branches.map(({ node, text, followed }) => {
      const branch = html("button", { "aria-pressed": String(followed) }, text);
      branch.onclick = () => send({ follow: node });
      return branch;
    }),
  );
}
