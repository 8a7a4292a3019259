// Elements are built from nodes and never from markup, so that users' text stays text.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The element that `selector` finds, which must be a `kind`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} at ${selector}`);
  return found;
}

/** @param {string} selector */
export const element = (selector) => find(selector, HTMLElement);
/** @param {string} selector */
export const button = (selector) => find(selector, HTMLButtonElement);
/** @param {string} selector */
export const select = (selector) => find(selector, HTMLSelectElement);

/**
 * Leaves equal text alone, which a screen reader would otherwise read again.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  const target = element(selector);
  if (target.textContent !== text) target.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds the children of `parent` if `data` has changed. The focus stays at its place among them.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Element[]} build
 */
export function redraw(parent, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  const focused = [...parent.children].findIndex((child) => child === document.activeElement);
  parent.replaceChildren(...build());
  const heir = parent.children[focused];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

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
    if (now) fill(now, { "aria-current": "true", tabindex: 0 }, []);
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

/** A dialog whose form goes to the server, and which stays open with the reason if that refuses it. */
export class FormDialog {
  #dialog;
  #form;
  #error;

  /**
   * @param {string} name What its ids start with.
   * @param {string} verb The label of the button that submits it.
   */
  constructor(name, verb) {
    this.#dialog = find(`#${name}-dialog`, HTMLDialogElement);
    this.#form = element(`#${name}-dialog form`);
    this.#error = html("p", { id: `${name}-error`, class: "error", role: "alert" });
    const cancel = html("button", { id: `${name}-cancel`, type: "button" }, "Cancel");
    cancel.onclick = () => this.#dialog.close();
    const submit = html("button", { id: `${name}-submit`, class: "primary" }, verb);
    this.#form.append(this.#error, html("div", { class: "buttons" }, cancel, submit));
  }

  /**
   * @param {() => Promise<unknown>} submit
   * @param {() => void} [onDone]
   */
  open(submit, onDone) {
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        await submit();
        this.#dialog.close();
        onDone?.();
      } catch (error) {
        this.complain(error);
      }
    };
    this.complain("");
    this.#dialog.showModal();
  }

  /** @param {unknown} error An empty one clears the last. */
  complain(error) {
    this.#error.textContent = messageOf(error);
  }
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} seconds */
export const timeText = (seconds) => `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;

/** @param {unknown} error */
export const messageOf = (error) => capitalised(error instanceof Error ? error.message : String(error));

const TOAST_MS = 5000;
let toastTimer = 0;

/**
 * Shows a message for a while.
 * @param {string} message
 */
export function toast(message) {
  element("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => setText("#toast", ""), TOAST_MS);
}
