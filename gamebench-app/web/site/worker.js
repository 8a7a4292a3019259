// Holds the session of a static site, and searches between the page's requests.

import load, { openSite } from "./games.js";
import { Shelf } from "./shelf.js";

const shelf = new Shelf();
// The session finds it under this name.
Object.assign(globalThis, { shelf });

const opened = Promise.all([load(), shelf.read()]).then(openSite);
/** The requests so far, which are answered one after the other. */
let queue = Promise.resolve();
let announced = 0;
let timer = 0;
let isDue = false;

// A timer would add 4 ms to every slice, and far more in a hidden tab.
const { port1: alarm, port2: bell } = new MessageChannel();
alarm.onmessage = () => inTurn(work);

onmessage = ({ data: { path, body } }) =>
  inTurn(async (site) => {
    // Other tabs keep games too.
    if (path === "earlier") await shelf.read();
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : await body?.arrayBuffer();
    try {
      const [text, name] = site.ask(path, bytes && new Uint8Array(bytes));
      postMessage({ status: 200, text, name });
    } catch (error) {
      if (typeof error !== "string") throw error;
      postMessage({ status: 400, text: error });
    }
    wake();
  });

/**
 * After a panic the session cannot go on, and the page hears of it as an error of the worker.
 * @param {(site: import("./games.js").Site) => void | Promise<void>} task
 */
function inTurn(task) {
  queue = queue.then(async () => task(await opened)).catch(reportError);
}

function wake() {
  clearTimeout(timer);
  if (!isDue) bell.postMessage(null);
  isDue = true;
}

/** @param {import("./games.js").Site} site */
function work(site) {
  isDue = false;
  const wait = site.work();
  if (site.revision() !== announced) postMessage({ revision: (announced = site.revision()) });
  if (wait === 0) wake();
  else if (wait !== undefined) timer = self.setTimeout(wake, wait);
}
