// The main ways through the page, in another engine than Chromium's.

import { after, test } from "node:test";
import { launchFirefox, sitDown } from "./harness.js";

const browser = await launchFirefox();
after(() => browser.close());

test("Firefox plays, walks a variation, analyses and reopens a game", async (t) => {
  const table = await sitDown(t, browser, "gomoku", { context: { permissions: [] } });
  await table.click("J9 J10 A0 J11 J12");
  await table.sees("#player-0", "1 of 5 pairs");
  await table.command(() => table.page.keyboard.press("["));
  await table.click("S18");
  await table.page.click("#alternatives >> text=J12");
  await table.lists("J9 J10 A0 J11 J12");
  await table.page.click("#analyse");
  await table.sees("#lines li", /\d%/);
  await table.showsWhole("#board", "#graph", "#history [aria-current]");

  await table.newGame("hex");
  await table.click("a1 k11");
  await table.lists("a1 k11");
  await table.page.click("#earlier");
  await table.page.click("#earlier-games >> text=Gomoku");
  await table.sees("#alternatives", /J12\s*S18/);
});
