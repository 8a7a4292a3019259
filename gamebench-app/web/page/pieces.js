// What stands on a cell. Everything here is drawn around the origin.

import { svg } from "./dom.js";
import { CELL, SLOT_RADIUS } from "./surfaces.js";

/** @import { Cell, Player, Surface } from "./types.js" */

const SIDES = /** @type {const} */ (["first", "second"]);
const GOLDEN_ANGLE = 2.39996;
const MOST_SEEDS = 48;

/**
 * @param {number} x
 * @param {number} y
 * @param {Element[]} children
 */
export const at = (x, y, ...children) =>
  svg("g", { transform: `translate(${x * CELL} ${y * CELL})` }, ...children);

/** @param {Player} player */
export const sideOf = (player) => SIDES[player];

/**
 * @param {Surface} surface
 * @param {Player} player
 * @param {string} role
 */
export function piece(surface, player, role = "piece") {
  const r = surface === "intersections" ? 19.2 : SLOT_RADIUS + 0.8;
  const body = svg("circle", { class: "body", r });
  const parts =
    surface === "slots"
      ? [body, svg("circle", { class: "groove", r: 11 })]
      : [svg("circle", { class: "shade", cx: 1.5, cy: 2.5, r: r + 2 }), body];
  return svg("g", { class: `${role} ${sideOf(player)}` }, ...parts);
}

/**
 * Shows how a piece arrives: a disc falls past `row` rows, and anything else is set down.
 * @param {Element} arrived
 * @param {Surface} surface
 * @param {number} row
 */
export function animateArrival(arrived, surface, row) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (surface === "slots") {
    const fall = [
      { translate: `0 ${-(row + 1.1) * CELL}px`, easing: "cubic-bezier(.4, 0, .9, .6)" },
      { translate: "0 0", offset: 0.72, easing: "ease-out" },
      { translate: `0 ${-2 - row}px`, offset: 0.86, easing: "ease-in" },
      { translate: "0 0" },
    ];
    arrived.animate(fall, 190 * Math.sqrt(row + 1));
  } else {
    arrived.animate({ scale: [1.18, 1], opacity: [0.5, 1] }, { duration: 140, easing: "ease-out" });
  }
}

/**
 * A heap of seeds with their number, which lies `offset` below its middle.
 * @param {string} label
 * @param {number} offset
 * @param {number} stretch How much taller than wide the heap is.
 */
export function seeds(label, offset, stretch = 1) {
  const count = Math.min(Number(label) || 0, MOST_SEEDS);
  const spread = Math.min(4.3, 12.5 / Math.sqrt(count));
  const heap = Array.from({ length: count }, (_, index) => {
    const [distance, angle] = [spread * Math.sqrt(index + 0.4), index * GOLDEN_ANGLE];
    const [cx, cy] = [distance * Math.cos(angle), distance * Math.sin(angle) * stretch];
    return svg("circle", { class: "seed", cx, cy, r: 3.4 });
  });
  return [...heap, svg("text", { class: "count", y: offset }, label)];
}

/**
 * The highlights of a cell.
 * @param {Surface} surface
 * @param {Cell} cell
 * @param {boolean} canPlay
 * @param {boolean} isMidMove Whether some cells of a move have been chosen.
 */
export function marks(surface, cell, canPlay, isMidMove) {
  const side = cell.piece === undefined ? "" : sideOf(cell.piece);
  const r = surface === "slots" ? SLOT_RADIUS - 1 : 18;
  const isOffered = canPlay && cell.legal;
  return [
    isOffered && (surface === "squares" || isMidMove) && svg("circle", { class: `legal ${side}`, r: 4 }),
    isOffered && surface === "pits" && svg("circle", { class: "legal", r }),
    cell.last && svg("circle", { class: `last ${side}`, r: surface === "pits" ? r : 4.5 }),
    cell.winning && svg("circle", { class: "winning", r }),
    cell.chosen && svg("circle", { class: "chosen", r }),
    cell.hinted && svg("circle", { class: "hinted", r: r - 3 }),
    cell.forbidden !== undefined && svg("path", { class: "forbidden", d: "M-7-7 7 7M-7 7 7-7" }),
    cell.territory !== undefined &&
      svg("rect", {
        class: `territory ${sideOf(cell.territory)}`,
        x: -7,
        y: -7,
        width: 14,
        height: 14,
        rx: 2,
      }),
    cell.label !== undefined && surface !== "pits" && svg("text", { class: `label ${side}` }, cell.label),
  ].filter((mark) => mark instanceof Element);
}
