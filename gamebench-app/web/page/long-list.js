// A list of any length.

import { html, redraw } from "./dom.js";

/** A multiple of every list's columns. */
const BLOCK = 24;

/**
 * A scrolling list of buttons, one of them current. It is made of blocks, which have their buttons
 * only while they are in sight, so that its length costs next to nothing.
 * @template T
 */
export class LongList {
  #list;
  #describe;
  #onChoose;
  #observer;
  /** @type {T[]} */
  #items = [];
  #current = -1;
  /** @type {HTMLElement[]} */
  #blocks = [];
  /** @type {Set<Element>} */
  #inSight = new Set();

  /**
   * @param {HTMLElement} list
   * @param {(item: T) => Node[]} describe What an item's button holds.
   * @param {(index: number) => void} onChoose
   */
  constructor(list, describe, onChoose) {
    this.#list = list;
    this.#describe = describe;
    this.#onChoose = onChoose;
    /** @param {IntersectionObserverEntry[]} changes */
    const onScroll = (changes) => {
      for (const { target, isIntersecting } of changes)
        this.#inSight[isIntersecting ? "add" : "delete"](target);
      this.#draw();
    };
    this.#observer = new IntersectionObserver(onScroll, { root: list, rootMargin: "100px" });
    new ResizeObserver(() => this.#reveal()).observe(list);
  }

  /**
   * @param {T[]} items
   * @param {number} current -1 for none.
   */
  show(items, current) {
    const hasMoved = current !== this.#current || items.length !== this.#items.length;
    [this.#items, this.#current] = [items, current];
    const count = Math.ceil(items.length / BLOCK);
    for (const block of this.#blocks.splice(count)) {
      this.#observer.unobserve(block);
      this.#inSight.delete(block);
      block.remove();
    }
    while (this.#blocks.length < count) {
      const block = this.#list.appendChild(html("div"));
      this.#observer.observe(block);
      this.#blocks.push(block);
    }
    this.#draw();
    if (hasMoved) this.#reveal();
  }

  #draw() {
    this.#blocks.forEach((block, place) => {
      const first = place * BLOCK;
      const isNeeded = this.#inSight.has(block) || place === Math.floor(this.#current / BLOCK);
      const items = isNeeded ? this.#items.slice(first, first + BLOCK) : [];
      redraw(block, items, () =>
        items.map((item, offset) => {
          const row = html("button", { tabindex: -1 }, ...this.#describe(item));
          row.onclick = () => this.#onChoose(first + offset);
          return row;
        }),
      );
      block.style.setProperty("--items", String(Math.min(BLOCK, this.#items.length - first)));
    });
    const [before, now] = [this.#list.querySelector("[aria-current]"), this.#currentRow];
    if (before === now) return;
    before?.removeAttribute("aria-current");
    before?.setAttribute("tabindex", "-1");
    now?.setAttribute("aria-current", "true");
    now?.setAttribute("tabindex", "0");
  }

  get #currentRow() {
    return this.#blocks[Math.floor(this.#current / BLOCK)]?.children[this.#current % BLOCK];
  }

  /** Scrolls the list, and not the page, to the current item. */
  #reveal() {
    const [list, row] = [this.#list, this.#currentRow];
    const top = row instanceof HTMLElement ? row.offsetTop : 0;
    const bottom = top + (row?.clientHeight ?? 0);
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
  }
}
