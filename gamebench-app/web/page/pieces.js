// What stands on a cell. Everything here is drawn around the origin.

import { svg } from "./dom.js";
import { CELL, centreOf, SIDES, SLOT_RADIUS } from "./surfaces.js";

/** @import { Cell, Kind, Place, Player, Surface } from "./types.js" */

const GOLDEN_ANGLE = 2.39996;
const MOST_SEEDS = 48;

/**
 * @param {Surface} surface
 * @param {Place} place
 * @param {Element[]} children
 */
export function at(surface, place, ...children) {
  const { x, y } = centreOf(surface, place);
  return svg("g", { transform: `translate(${x} ${y})` }, ...children);
}

/** @param {Player} player */
export const sideOf = (player) => SIDES[player];

/**
 * @param {Surface} surface
 * @param {Player} player
 * @param {string} role
 * @param {{kind?: Kind | null, label?: string}} features
 */
export function piece(surface, player, role, { kind, label } = {}) {
  const r = surface === "intersections" ? 19.2 : SLOT_RADIUS + (surface === "slots" ? 0.8 : 0.3);
  const figure =
    kind && svg("path", { class: "figure", d: kind.shape, transform: "scale(.4) translate(-50 -50)" });
  const body = svg("circle", { class: "body", r });
  const parts =
    surface === "slots"
      ? [body, svg("circle", { class: "groove", r: 11 })]
      : [svg("circle", { class: "shade", cx: 1.5, cy: 2.5, r: r + 2 }), body];
  const text = label === undefined ? [] : [svg("text", { class: "label" }, label)];
  return svg("g", { class: `${role} ${sideOf(player)}` }, ...(figure ? [figure] : parts), ...text);
}

/** @param {number} face */
export function die(face) {
  /** @type {[number, number, boolean][]} */
  const pairs = [
    [0, 0, face % 2 === 1],
    [-9, 9, face > 1],
    [9, 9, face > 3],
    [9, 0, face > 5],
  ];
  const pips = pairs.flatMap(([x, y, isShown]) =>
    isShown ? [1, -1].map((side) => svg("circle", { cx: side * x, cy: side * y, r: 3.6 })) : [],
  );
  return svg(
    "svg",
    { class: "die", viewBox: "-20 -20 40 40", role: "img", "aria-label": `Rolled ${face}` },
    svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 7 }),
    ...(face > 6 || face < 1 ? [svg("text", {}, String(face))] : pips),
  );
}

/**
 * Shows how a piece arrives: a disc falls, a piece that stood elsewhere slides, and any other is set down.
 * @param {Element} arrived
 * @param {Surface} surface
 * @param {Place} place
 * @param {Place} [origin]
 */
export function animateArrival(arrived, surface, place, origin) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (origin) {
    const { x, y } = centreOf(surface, { x: origin.x - place.x, y: origin.y - place.y });
    arrived.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 180, easing: "ease-out" });
  } else if (surface === "slots") {
    const row = place.y;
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
 * @param {boolean} hasFaces Whether the pieces bear shapes or labels, which a dot would hide.
 */
export function marks(surface, cell, canPlay, isMidMove, hasFaces) {
  const side = cell.piece === undefined ? "" : sideOf(cell.piece);
  const r = surface === "slots" ? SLOT_RADIUS - 1 : 18;
  const isOffered = canPlay && cell.legal && (isMidMove || surface === "squares" || surface === "pits");
  const isRinged = surface === "pits" || side !== "";
  const isTinted = surface === "chequered" || hasFaces;
  /** @param {string} name */
  const tint = (name) =>
    svg("rect", { class: `${name} tint`, x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL });
  return [
    cell.blocked && svg("rect", { class: "blocked", x: -13, y: -13, width: 26, height: 26, rx: 5 }),
    cell.last &&
      (isTinted ? tint("last") : svg("circle", { class: "last", r: surface === "pits" ? r : 4.5 })),
    cell.chosen && (isTinted ? tint("chosen") : svg("circle", { class: "chosen", r })),
    isOffered && svg("circle", isRinged ? { class: "legal ring", r } : { class: "legal", r: 4.5 }),
    cell.winning && svg("circle", { class: "winning", r }),
    cell.pending && svg("circle", { class: "pending", r }),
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
    cell.label !== undefined && surface !== "pits" && !side && svg("text", { class: "label" }, cell.label),
  ].filter((mark) => mark instanceof Element);
}
