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

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name Such as `lines-of-action`. */
export const titleOf = (name) => capitalised(name.replaceAll("-", " "));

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
