// How the game on the board is played, and with which settings.

import { FormDialog } from "./dialog.js";
import { button, capitalised, element, html, redraw, setText } from "./dom.js";

/** @import { View } from "./types.js" */

const dialog = new FormDialog("rules");

/** @param {string | null} rules */
export const ruleList = (rules) =>
  html("ul", {}, ...(rules?.split("\n") ?? []).map((line) => html("li", {}, line)));

/** @param {View} view */
export function showRules({ rules, settings }) {
  const chosen = Object.entries(settings).filter(([, value]) => value !== "false" && value !== "0");
  const text = chosen.map(([key, value]) => `${capitalised(key)}: ${value}`).join(" · ");
  setText("#settings", text);
  setText("#rules-settings", text);
  redraw(element("#rules-text"), rules, () => [ruleList(rules)]);
  button("#rules").hidden = rules === null;
  button("#rules").onclick = () => dialog.open();
}
