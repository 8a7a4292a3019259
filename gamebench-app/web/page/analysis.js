// The engine's lines, and the graph of the winning chances.

import { offer, send } from "./api.js";
import { element, find, html, redraw, setText, svg } from "./dom.js";
import { showChoice } from "./panel.js";

/** @import { View } from "./types.js" */

const [WIDTH, HEIGHT] = [320, 64];
/** A game shorter than this does not fill the graph's width. */
const SHORTEST_AXIS = 12;

/** @param {View} view */
export function showAnalysis(view) {
  const toggle = find("#analyse", HTMLInputElement);
  showChoice(toggle, view.analysing);
  toggle.onchange = () => send({ analyse: toggle.checked });
  element("#analysis").hidden = !view.analysing;
  offer("#find-mistakes", { findMistakes: !view.seekingMistakes }, view.end > 0);
  setText("#find-mistakes", view.seekingMistakes ? "Stop" : "Find mistakes");
  setText("#review", view.review ?? "");
  setText("#effort", view.analysis?.effort ?? "");
  const lines = view.analysis?.lines ?? [];
  redraw(element("#lines"), lines, () =>
    lines.map(({ verdict, moves }) =>
      html("li", {}, html("b", {}, verdict), html("span", {}, moves.join(" "))),
    ),
  );
  showGraph(view);
}

/** @param {View} view */
function showGraph({ graph, cursor, end, history }) {
  const picture = find("#graph", SVGSVGElement);
  picture.toggleAttribute("hidden", graph.length === 0);
  const mistakes = history.flatMap(({ mistake }, index) => (mistake ? index + 1 : []));
  const step = WIDTH / Math.max(end, SHORTEST_AXIS);
  picture.onclick = (event) => {
    const { left, width } = picture.getBoundingClientRect();
    send({ goTo: Math.min(end, Math.round((((event.clientX - left) / width) * WIDTH) / step)) });
  };
  redraw(picture, [graph, cursor, mistakes], () => {
    const known = graph.flatMap((value, ply) =>
      value === null ? [] : [{ ply, x: ply * step, y: HEIGHT * (1 - value) }],
    );
    const curve = known.map(({ x, y }) => `L${x} ${y}`).join("");
    /** @type {(side: string, edge: number) => Element} */
    const area = (side, edge) =>
      svg("path", { class: side, d: `M${known[0]?.x ?? 0} ${edge}${curve}V${edge}z` });
    return [
      area("first", HEIGHT),
      area("second", 0),
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
      svg("path", { class: "now", d: `M${cursor * step} 0v${HEIGHT}` }),
      ...known
        .filter(({ ply }) => mistakes.includes(ply))
        .map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 3 })),
    ];
  });
}
