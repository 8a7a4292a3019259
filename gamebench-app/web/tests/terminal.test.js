// `gamebench play` in a real terminal: a tmux server of the test's own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, program } from "./harness.js";

/** @import { Scope } from "./harness.js" */

/**
 * Starts a game in 80x24. When it ends, the shell says whether the terminal's modes are as before.
 * @param {Scope} scope
 * @param {string[]} args
 */
function play(scope, ...args) {
  const folder = mkdtempSync(path.join(tmpdir(), "gamebench-"));
  /** @param {string[]} words */
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", path.join(folder, "tmux"), ...words], {
      encoding: "utf8",
    });
  const script = `modes=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' sh "$@"; code=$?
    [ "$modes" = "$(stty -g)" ] && echo "restored after $code"; read line`;
  const command = [
    "sh",
    "-c",
    script,
    "sh",
    "env",
    `GAMEBENCH_DATA=${folder}`,
    program("gamebench"),
    "play",
    ...args,
  ];
  tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, ...command);
  scope.after(() => {
    tmux("kill-session");
    rmSync(folder, { recursive: true });
  });
  /** @param {RegExp} pattern */
  const sees = async (pattern) => {
    const deadline = Date.now() + PATIENCE_MS;
    while (!pattern.test(tmux("capture-pane", "-p")) && Date.now() < deadline) await sleep(20);
    assert.match(tmux("capture-pane", "-p"), pattern);
  };
  return {
    tmux,
    sees,
    /** @param {string} name */
    read: (name) => readFileSync(path.join(folder, name), "utf8"),
    /** @param {string[]} keys */
    press: (...keys) => tmux("send-keys", ...keys),
    /** @type {(column: number, row: number) => string} */
    click: (column, row) => tmux("send-keys", "-l", `\x1b[<0;${column + 1};${row + 1}M`),
    /** @param {number} code */
    async endsRestored(code) {
      await sees(new RegExp(`restored after ${code}`));
      assert.equal(tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}").trim(), "0 0 1");
    },
  };
}

test("19x19 fits, and takes keys, typed moves and clicks", async (t) => {
  const terminal = play(t, "go", "--second", "person");
  await terminal.sees(/ A B .* T +Black to move\n19 ┌[^]*\n 1 └.*┘/);
  terminal.press("Up", "Left", "Enter", "d4", "Enter");
  await terminal.sees(/1 Black +J11 [^]*2 White +D4 /);
  terminal.click(39, 1);
  await terminal.sees(/3 Black +T19 /);
  terminal.press("d4", "Enter");
  await terminal.sees(/cannot play d4: the point is occupied/);
  terminal.press("F2", "F7");
  await terminal.sees(/Saved go-1.sgf/);
  assert.match(terminal.read("go-1.sgf"), /;B\[ii\]\s*;W\[dp\]\s*\)/);
  terminal.press("C-c");
  await terminal.endsRestored(0);
  await terminal.sees(/J11 D4/);
});

test("the menu seats an engine, and hint and analysis show", async (t) => {
  const terminal = play(t, "connect4", "45454", "--second", "person");
  await terminal.sees(/Yellow to move/);
  terminal.press("F4", "F5");
  await terminal.sees(/Hint: 4[^]*depth \d+/);
  terminal.press("F6", "Down", "Left", "Enter");
  await terminal.sees(/Yellow: engine \(full\)[^]*6 Yellow 4 /);
  terminal.press("F8");
  await terminal.sees(/Enter starts a rematch/);
  terminal.press("F9");
  await terminal.endsRestored(0);
  await terminal.sees(/4 5 4 5 4 4/);
});

test("a large board scrolls, a tiny window is survived, and a signal restores the terminal", async (t) => {
  const terminal = play(t, "go:size=25");
  await terminal.sees(/\n25 ┌/);
  terminal.press("-N", "12", "Down");
  await terminal.sees(/\n 1 └/);
  for (const [width, height] of ["9x4", "1x1", "120x40"].map((size) => size.split("x"))) {
    terminal.tmux("resize-window", "-x", String(width), "-y", String(height));
    terminal.press("F6", "Enter", "F1", "Up");
    await sleep(100);
  }
  await terminal.sees(/\n25 ┌[^]*\n 1 └/);
  process.kill(Number(terminal.read("pid")), "SIGTERM");
  await terminal.endsRestored(143);
});

test("rules, variations and earlier games are at hand", async (t) => {
  const terminal = play(t, "gomoku", "--second", "person");
  await terminal.sees(/0 of 5 pairs/);
  terminal.press("rules", "Enter");
  await terminal.sees(/captured pairs win too/);
  terminal.press("J9", "Enter", "J10", "Enter", "PPage");
  await terminal.sees(/Reviewing move 1 of 2/);
  terminal.press("A0", "Enter");
  await terminal.sees(/In a variation[^]*J10 \[A0\]/);
  terminal.press("Tab");
  await terminal.sees(/\[J10\] A0/);
  terminal.press("new", "Enter", "games", "Enter");
  await terminal.sees(/1\. Black - White, 2 moves/);
  terminal.press("reopen 1", "Enter");
  await terminal.sees(/1 Black +J9 /);
});

test("a pawn is promoted by choosing its cells and then the piece", async (t) => {
  const terminal = play(t, "chess", "fen 7k/4P3/8/8/8/8/8/K7 w - - 0 1", "--second", "person");
  await terminal.sees(/White to move/);
  terminal.press("Up", "Up", "Up", "Enter", "Up", "Enter");
  await terminal.sees(/bishop +knight +queen +rook/);
  terminal.click(77, 22);
  await terminal.sees(/1 White +e7e8r/);
});
