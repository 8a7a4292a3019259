// The engine's lines, the graph of its values, and its results on a suite.

import { send } from "./api.js";
import { element, find, html, LongList, redraw, setText, svg, timeText } from "./dom.js";
import { offer } from "./panel.js";

/** @import { Case, View } from "./types.js" */

const [WIDTH, HEIGHT] = [320, 64];
/** A game shorter than this does not fill the graph's width. */
const SHORTEST_AXIS = 12;

const caseList = new LongList(element("#cases"), describeCase, (index) => send({ showCase: index }));

/** @param {View} view */
export function showAnalysis(view) {
  const toggle = find("#analyse", HTMLInputElement);
  if (element("#analysis").hidden === view.analysing) toggle.checked = view.analysing;
  toggle.onchange = () => send({ analyse: toggle.checked });
  element("#analysis").hidden = !view.analysing;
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
function showGraph({ graph, cursor, end }) {
  const picture = find("#graph", SVGSVGElement);
  const step = WIDTH / Math.max(end, SHORTEST_AXIS);
  picture.onclick = (event) => {
    const { left, width } = picture.getBoundingClientRect();
    send({ goTo: Math.min(end, Math.round((((event.clientX - left) / width) * WIDTH) / step)) });
  };
  redraw(picture, [graph, cursor], () => {
    const known = graph.flatMap((value, ply) =>
      value === null ? [] : [{ x: ply * step, y: (HEIGHT / 2) * (1 - value) }],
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
    ];
  });
}

/** @param {View} view */
export function showSuite({ suite }) {
  element("#suite").hidden = !suite;
  if (!suite) return;
  const { cases, current, running } = suite;
  const attempts = cases.flatMap(({ attempt }) => attempt ?? []);
  const passed = attempts.filter(({ solved }) => solved).length;
  setText(
    "#suite-score",
    attempts.length > 0 ? `${passed} of ${attempts.length} passed` : `${cases.length} positions`,
  );
  setText("#suite-run", running ? "Stop" : "Run");
  const next = (current ?? -1) + 1;
  offer("#suite-run", { runSuite: !running }, true);
  offer("#suite-back", { showCase: next - 2 }, next > 1);
  offer("#suite-on", { showCase: next }, next < cases.length);
  offer("#suite-close", "closeSuite", true);
  caseList.show(cases, current ?? -1);
}

/** @param {Case} problem */
function describeCase({ name, rightMoves, attempt }) {
  const verdict = attempt ? (attempt.solved ? "pass" : "fail") : "";
  const answer = attempt && (attempt.fault ?? `${attempt.best_move} in ${timeText(attempt.seconds)}`);
  return [
    html("span", {}, name),
    html("small", {}, `${rightMoves.join(" ")}${answer ? ` · played ${answer}` : ""}`),
    html("b", { class: verdict }, verdict),
  ];
}
