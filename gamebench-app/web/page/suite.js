// The positions of a suite, and the engine's results on them.

import { offer, send } from "./api.js";
import { element, html, setText, timeText } from "./dom.js";
import { LongList } from "./long-list.js";

/** @import { Case, View } from "./types.js" */

const caseList = new LongList(element("#cases"), describeCase, (index) => send({ showCase: index }));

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
  offer("#suite-back", { stepCase: -1 }, next > 1);
  offer("#suite-on", { stepCase: 1 }, next < cases.length);
  offer("#suite-close", "closeSuite", true);
  caseList.show(cases, current ?? -1);
}

/** @param {Case} problem */
function describeCase({ name, rightMoves, attempt }) {
  const verdict = attempt ? (attempt.solved ? "pass" : "fail") : "";
  const answer = attempt && `${attempt.played} in ${timeText(attempt.seconds)}`;
  return [
    html("span", {}, name),
    html("small", {}, `${rightMoves.join(" ")}${answer ? ` · played ${answer}` : ""}`),
    html("b", { class: verdict }, verdict),
  ];
}
