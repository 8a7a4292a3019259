// Keeps a static site's games in the browser. The session cannot wait, so it works on a copy in memory.

const STORE = "games";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function openDatabase() {
  const request = indexedDB.open("gamebench");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  return resultOf(request);
}

export class Shelf {
  /** @type {Map<bigint, string>} */
  #games = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  /**
   * Why the last use of the database failed.
   * @type {string | undefined}
   */
  #fault;

  async read() {
    try {
      this.#database ??= await openDatabase();
      const games = await resultOf(this.#database.transaction(STORE).objectStore(STORE).getAll());
      if (this.#fault === undefined) this.#games.clear();
      for (const { id, text } of games) if (!this.#games.has(BigInt(id))) this.#games.set(BigInt(id), text);
    } catch (error) {
      this.#fault = String(error);
    }
  }

  ids() {
    return BigUint64Array.from(this.#games.keys());
  }

  /** @param {bigint} id */
  get(id) {
    return this.#games.get(id);
  }

  /**
   * Returns why the write before this one failed, if it did.
   * @param {bigint} id
   * @param {string} [text] Without it, the game is deleted.
   */
  put(id, text) {
    if (text === undefined) this.#games.delete(id);
    else this.#games.set(id, text);
    if (!this.#database) return this.#fault;
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      if (text === undefined) store.delete(String(id));
      else store.put({ id: String(id), text });
      transaction.oncomplete = () => (this.#fault = undefined);
      transaction.onabort = () => (this.#fault = String(transaction.error));
    } catch (error) {
      this.#fault = String(error);
    }
    return this.#fault;
  }
}
