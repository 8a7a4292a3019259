// Draws a grid, and turns pointer and keys into a place on it.

import { element, redraw, svg } from "./dom.js";
import { animateArrival, at, marks, piece, seeds } from "./pieces.js";
import { boundsOf, CELL, drawSurface, paints, storeX, widthOf } from "./surfaces.js";

/** @import { Cell, Grid, View } from "./types.js" */
/** @typedef {{x: number, y: number}} Place */

/** On cells smaller than this, in pixels, a finger first aims and then plays. */
const FINGER = 30;
/** Larger cells, in pixels, look clumsy. */
const LARGEST_CELL = 120;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #frame = element("#board");
  #behind = svg("g");
  #pieces = svg("g");
  #front = svg("g");
  #marks = svg("g");
  #leaving = svg("g");
  #pointer = svg("g");
  #picture = svg("svg", { "aria-hidden": "true" });
  /** @type {Map<string, {player: number, node: Element}>} */
  #standing = new Map();
  /** @type {View | null} */
  #view = null;
  /** @type {Place | null} */
  #aim = null;
  #onAim;

  /**
   * @param {(cell: Cell) => void} onChoose
   * @param {() => void} onAim
   */
  constructor(onChoose, onAim) {
    this.#onAim = onAim;
    const layers = [this.#behind, this.#pieces, this.#front, this.#leaving, this.#marks, this.#pointer];
    this.#picture.append(paints(), ...layers);
    this.#frame.append(this.#picture);
    const choose = () => this.aimedCell && onChoose(this.aimedCell);
    let isTouch = false;
    this.#frame.onpointerdown = (event) => (isTouch = event.pointerType === "touch");
    this.#frame.onpointermove = (event) => event.pointerType !== "touch" && this.#aimAt(this.#placeOf(event));
    this.#frame.onpointerleave = (event) => event.pointerType !== "touch" && this.#aimAt(null);
    this.#frame.onclick = (event) => {
      const hasMoved = this.#aimAt(this.#placeOf(event));
      const isSmall = CELL * (this.#picture.getScreenCTM()?.a ?? 1) < FINGER;
      if (isTouch && isSmall && hasMoved) return;
      choose();
      if (isTouch) this.#aimAt(null);
    };
    this.#frame.onfocus = () => this.#offerCursor();
    this.#frame.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || (!arrow && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      if (arrow || !this.#aim) this.#step(arrow ?? [0, 0]);
      else choose();
    });
  }

  /** The cell under the pointer or the keyboard's cursor. */
  get aimedCell() {
    return this.#aim ? this.#view?.grid?.rows[this.#aim.y]?.[this.#aim.x] : undefined;
  }

  /** @param {View} view */
  show(view) {
    const isNextMove = view.cursor === (this.#view?.cursor ?? NaN) + 1;
    const hasMoved = view.cursor !== this.#view?.cursor;
    const { grid } = (this.#view = view);
    this.#frame.hidden = !grid;
    if (!grid) return;
    this.#showSurface(grid);
    if (hasMoved && !isNextMove) this.#leaving.replaceChildren();
    this.#showPieces(grid, isNextMove);
    const isMidMove = grid.rows.flat().some((cell) => cell.chosen);
    redraw(this.#marks, [grid, view.canPlay, view.counters], () => [
      ...unusedSquares(grid),
      ...grid.rows.flatMap((row, y) =>
        row.flatMap((cell, x) => {
          const offset = y < grid.rows.length / 2 ? -27 : 27;
          const heap = grid.surface === "pits" && cell.label !== undefined ? seeds(cell.label, offset) : [];
          const parts = [...heap, ...marks(grid.surface, cell, view.canPlay, isMidMove)];
          return parts.length > 0 ? [at(x, y, ...parts)] : [];
        }),
      ),
      ...(grid.surface === "pits" ? stores(grid, view.counters[0]?.values ?? []) : []),
    ]);
    this.#showAim();
  }

  /** @param {Grid} grid */
  #showSurface(grid) {
    const stars = grid.rows.map((row) => row.map((cell) => cell.star));
    redraw(this.#behind, { ...grid, rows: stars }, () => {
      const { x, y, width, height } = boundsOf(grid);
      const { behind, front } = drawSurface(grid);
      this.#picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
      this.#frame.style.setProperty("--aspect", String(width / height));
      this.#frame.style.setProperty("--widest", `${(width / CELL) * LARGEST_CELL}px`);
      this.#frame.style.setProperty("--columns", String(widthOf(grid)));
      document.body.dataset.surface = grid.surface;
      this.#front.replaceChildren(...front);
      this.#pieces.replaceChildren();
      this.#standing.clear();
      this.#aim = null;
      this.#offerCursor();
      return behind;
    });
  }

  /**
   * Changes only the pieces that differ, so that those in motion go on.
   * @param {Grid} grid
   * @param {boolean} isAnimated
   */
  #showPieces({ surface, rows }, isAnimated) {
    rows.forEach((row, y) =>
      row.forEach((cell, x) => {
        const key = `${x},${y}`;
        if (this.#standing.get(key)?.player !== cell.piece) {
          this.#standing.get(key)?.node.remove();
          this.#standing.delete(key);
          if (cell.piece !== undefined) {
            const arrived = piece(surface, cell.piece);
            this.#standing.set(key, {
              player: cell.piece,
              node: this.#pieces.appendChild(at(x, y, arrived)),
            });
            if (isAnimated) animateArrival(arrived, surface, y);
          }
        }
        this.#standing.get(key)?.node.classList.toggle("dead", cell.dead === true);
        if (isAnimated && cell.captured !== undefined) {
          const captive = this.#leaving.appendChild(at(x, y, piece(surface, cell.captured, "captured")));
          captive.addEventListener("animationend", () => captive.remove());
        }
      }),
    );
  }

  #offerCursor() {
    if (this.#frame.matches(":focus-visible")) this.#step([0, 0]);
  }

  #showAim() {
    const [view, aim, cell] = [this.#view, this.#aim, this.aimedCell];
    const player = view?.canPlay && cell?.legal ? view.next : null;
    this.#frame.classList.toggle(
      "ready",
      player !== null || Boolean(view?.counting && cell?.piece !== undefined),
    );
    redraw(this.#pointer, [aim, player, cell?.piece], () => {
      if (!view?.grid || !aim) return [];
      const { surface } = view.grid;
      const preview =
        player === null || surface === "pits" || cell?.piece !== undefined
          ? []
          : [piece(surface, player, "preview")];
      const cursor = svg("rect", { class: "cursor", x: -19, y: -19, width: 38, height: 38, rx: 8 });
      return [at(aim.x, surface === "slots" ? -1.1 : aim.y, ...preview, cursor)];
    });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Place | null}
   */
  #placeOf(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    const grid = this.#view?.grid;
    const [x, y] = [Math.round(point.x / CELL), grid?.surface === "slots" ? 0 : Math.round(point.y / CELL)];
    return grid?.rows[y]?.[x] ? { x, y } : null;
  }

  /** @param {[number, number]} direction */
  #step([dx, dy]) {
    const grid = this.#view?.grid;
    if (!grid) return;
    /** @type {(from: number | undefined, by: number, count: number) => number} */
    const moved = (from, by, count) =>
      from === undefined ? Math.floor(count / 2) : Math.max(0, Math.min(count - 1, from + by));
    const y = grid.surface === "slots" ? 0 : moved(this.#aim?.y, dy, grid.rows.length);
    this.#aimAt({ x: moved(this.#aim?.x, dx, widthOf(grid)), y });
  }

  /**
   * @param {Place | null} place
   * @returns {boolean} Whether the aim has moved.
   */
  #aimAt(place) {
    if (place?.x === this.#aim?.x && place?.y === this.#aim?.y) return false;
    this.#aim = place;
    this.#showAim();
    this.#onAim();
    return true;
  }
}

/**
 * Darkens the squares that are no place to play, as between the points of Nine Men's Morris.
 * @param {Grid} grid
 */
function unusedSquares({ surface, rows }) {
  if (surface !== "squares" || rows.flat().every((cell) => cell.action === undefined)) return [];
  const square = { class: "unused", x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
  return rows.flatMap((row, y) =>
    row.flatMap(({ action, piece }, x) =>
      (action ?? piece) === undefined ? at(x, y, svg("rect", square)) : [],
    ),
  );
}

/**
 * @param {Grid} grid
 * @param {number[]} counts
 */
function stores(grid, counts) {
  const middle = (grid.rows.length - 1) / 2;
  return counts.map((count, player) => {
    const offset = (player === 0 ? 1 : -1) * (middle * CELL + 27);
    return at(storeX(grid, player) / CELL, middle, ...seeds(String(count), offset, grid.rows.length));
  });
}
