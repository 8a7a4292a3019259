// Reaches the session in `gamebench serve`. A static site has ../site/link.js in its place.

const RETRY_MS = 1000;

/** What the page says while the session does not answer. */
export const OUTAGE = {
  status: "The server has stopped",
  detail: "Start it again, and this page will find it.",
};
export const READS_SUITES = true;

/**
 * @param {string} path
 * @param {Blob | string} [body]
 * @param {AbortSignal} [signal]
 */
export const ask = (path, body, signal) =>
  fetch(`api/${path}`, { method: body === undefined ? "GET" : "POST", body, signal }).catch(() => {
    throw new Error("the server does not answer");
  });

/**
 * Waits for changes on behalf of all tabs. A browser opens only six connections to a server, so only
 * the visible tab that has the lock may keep one waiting.
 * @param {(revision: number) => void} announce Gets 0 if the revision is not known.
 */
export function watch(announce) {
  const tabs = new BroadcastChannel("revisions");
  tabs.onmessage = ({ data }) => announce(data);
  let turn = new AbortController();
  const takeTurn = () => {
    turn.abort();
    if (document.hidden) return;
    const { signal } = (turn = new AbortController());
    const wait = async () => {
      for (let seen = 0; ;) {
        seen = await ask(`change/${seen}`, undefined, signal)
          .then((response) => response.json())
          .catch(() => 0);
        if (signal.aborted) return;
        tabs.postMessage(seen);
        announce(seen);
        if (seen === 0) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    };
    navigator.locks.request("revisions", { signal }, wait).catch(() => {});
    announce(0);
  };
  document.addEventListener("visibilitychange", takeTurn);
  takeTurn();
}
