// Reaches the session in the page's own worker. It takes the place of ../page/link.js.

export const OUTAGE = {
  status: "The game has stopped",
  detail: "Its code could not be loaded, or has failed. Reload the page to go on.",
};
export const READS_SUITES = false;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/**
 * The worker answers in order.
 * @type {((response: Response) => void)[]}
 */
const waiting = [];
let hasFailed = false;
/** @type {(revision: number) => void} */
let onChange = () => {};

const failure = () => new Response(OUTAGE.status, { status: 500 });

/** @param {MessageEvent<{revision?: number, text: string, status: number, name?: string}>} event */
worker.onmessage = ({ data: { revision, text, status, name } }) => {
  if (revision !== undefined) return onChange(revision);
  const headers = new Headers(name ? { "Content-Disposition": `attachment; filename="${name}"` } : {});
  waiting.shift()?.(new Response(text, { status, headers }));
};
worker.onerror = () => {
  hasFailed = true;
  worker.terminate();
  for (const resolve of waiting.splice(0)) resolve(failure());
  onChange(0);
};

/**
 * @param {string} path
 * @param {Blob | string} [body]
 * @returns {Promise<Response>}
 */
export function ask(path, body) {
  if (hasFailed) return Promise.resolve(failure());
  worker.postMessage({ path, body });
  return new Promise((resolve) => waiting.push(resolve));
}

/** @param {(revision: number) => void} announce */
export function watch(announce) {
  onChange = announce;
}
