// Moves, records and suites on their way in and out. The session gets contents, never paths.

import { attempt, request } from "./api.js";
import { FormDialog } from "./dialog.js";
import { button, find, html, toast } from "./dom.js";
import { READS_SUITES } from "./link.js";

const dialog = new FormDialog("import", "Import");
const pasted = find("#import-text", HTMLTextAreaElement);

async function copyMoves() {
  const text = request("moves").then(
    async (response) => new Blob([await response.text()], { type: "text/plain" }),
  );
  // Safari allows the write only during the click, before the text has come.
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  toast("The moves are copied.");
}

async function saveRecord() {
  const response = await request("record");
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "game";
  const url = URL.createObjectURL(await response.blob());
  html("a", { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}

/**
 * @param {string} opener
 * @param {"record" | "suite"} kind
 */
function offerUpload(opener, kind) {
  const chooser = find(`#${kind}-file`, HTMLInputElement);
  button(opener).onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await attempt(() => request(kind, file));
    // Otherwise the same file could not be chosen twice in a row.
    chooser.value = "";
  };
}

export function setUpFiles() {
  button("#copy").onclick = () => attempt(copyMoves);
  button("#save").onclick = () => attempt(saveRecord);
  offerUpload("#open", "record");
  offerUpload("#open-suite", "suite");
  button("#open-suite").hidden = !READS_SUITES;
  button("#import").onclick = () => {
    dialog.open(() => request("record", pasted.value));
    pasted.select();
  };
}
