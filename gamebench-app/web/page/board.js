// Draws a grid, and turns pointer and keys into a place on it.

import { send } from "./api.js";
import { capitalised, element, html, redraw, svg } from "./dom.js";
import { animateArrival, at, die, marks, piece, seeds } from "./pieces.js";
import { boundsOf, CELL, drawSurface, paints, placeAt, storeX, widthOf } from "./surfaces.js";

/** @import { Cell, Grid, Place, View } from "./types.js" */

/** On cells smaller than this, in pixels, a finger first aims and then plays. */
const FINGER = 30;
/** Larger cells, in pixels, look clumsy. */
const LARGEST_CELL = 120;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #frame = element("#board");
  #behind = svg("g");
  #tints = svg("g");
  #pieces = svg("g");
  #front = svg("g");
  #marks = svg("g");
  #leaving = svg("g");
  #pointer = svg("g");
  #picture = svg("svg", { "aria-hidden": "true" });
  /** @type {Map<string, {look: string, player: number, place: Place, node: Element}>} */
  #standing = new Map();
  /** @type {View | null} */
  #view = null;
  /** @type {Place | null} */
  #aim = null;
  /** @type {Place | null} */
  #lastChosen = null;
  /** Whether a finger has aimed, and must tap again to play. */
  awaitsTap = false;
  #onAim;

  /**
   * @param {() => void} onAim
   */
  constructor(onAim) {
    this.#onAim = onAim;
    const layers = [
      this.#behind,
      this.#tints,
      this.#pieces,
      this.#front,
      this.#leaving,
      this.#marks,
      this.#pointer,
    ];
    this.#picture.append(paints(), ...layers);
    this.#frame.append(this.#picture);
    let [isTouch, hasChosen] = [false, false];
    this.#frame.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
    this.#frame.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#aimAt(this.#placeOf(event));
    });
    this.#frame.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#aimAt(null);
    });
    this.#frame.addEventListener("click", (event) => {
      const place = this.#placeOf(event);
      // The second half of a double click would play for the other side.
      if (event.detail > 1 && hasChosen && isSame(place, this.#lastChosen)) return;
      const isSmall = CELL * (this.#picture.getScreenCTM()?.a ?? 1) < FINGER;
      const isAiming = isTouch && isSmall && !isSame(place, this.#aim);
      hasChosen = !isAiming;
      this.#aimAt(place, isAiming);
      if (isAiming) return;
      this.#choose();
      if (isTouch) this.#aimAt(null);
    });
    this.#frame.onfocus = () => this.#offerCursor();
    this.#frame.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || (!arrow && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      if (arrow || !this.#aim) this.#step(arrow ?? [0, 0]);
      else if (!event.repeat) this.#choose();
    });
  }

  /** The cell under the pointer or the keyboard's cursor. */
  get aimedCell() {
    return this.#aim ? this.#view?.grid?.rows[this.#aim.y]?.[this.#aim.x] : undefined;
  }

  /** @param {View} view */
  show(view) {
    const since = this.#view ? view.history.slice(this.#view.cursor, view.cursor) : [];
    const isNextMove = since.filter(({ player }) => player !== undefined).length === 1;
    const hasMoved = view.cursor !== this.#view?.cursor;
    const { grid } = (this.#view = view);
    for (const [name, colour] of Object.entries(view.colours))
      document.documentElement.style.setProperty(`--${name}`, colour);
    // Without a board, the dice are what there is to see.
    const [tray, other] = grid ? ["#dice", "#large-dice"] : ["#large-dice", "#dice"];
    redraw(element(tray), view.dice, () => view.dice.map(die));
    redraw(element(other), [], () => []);
    showChoices(view);
    this.#frame.hidden = !grid;
    if (!grid) return;
    this.#showSurface(grid);
    if (hasMoved && !isNextMove) this.#leaving.replaceChildren();
    this.#showPieces(grid, isNextMove);
    this.#showMarks(grid, view.canPlay);
    this.#showAim();
  }

  /** @param {Grid} grid */
  #showSurface(grid) {
    const rows = grid.rows.map((row) => row.map((cell) => cell.star));
    redraw(this.#behind, { ...grid, rows, stores: null }, () => {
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
  #showPieces(grid, isAnimated) {
    const { surface } = grid;
    const cells = cellsOf(grid).map(({ cell, place }) => {
      const look = JSON.stringify([cell.piece, cell.kind, cell.label]);
      return { cell, place, look, key: `${place.x},${place.y}` };
    });
    const gone = cells.flatMap(({ key, look }) => {
      const old = this.#standing.get(key);
      if (!old || old.look === look) return [];
      old.node.remove();
      this.#standing.delete(key);
      return [old];
    });
    for (const { cell, place, look, key } of cells) {
      if (cell.piece !== undefined && !this.#standing.has(key)) {
        const arrived = piece(surface, cell.piece, "piece", cell);
        const node = this.#pieces.appendChild(at(surface, place, arrived));
        this.#standing.set(key, { look, player: cell.piece, place, node });
        const origin = gone.find((old) => old.look === look) ?? gone.find((old) => old.player === cell.piece);
        if (isAnimated) animateArrival(arrived, surface, place, origin?.place);
      }
      this.#standing.get(key)?.node.classList.toggle("dead", cell.dead === true);
      if (isAnimated && cell.captured !== undefined) {
        const captive = this.#leaving.appendChild(
          at(surface, place, piece(surface, cell.captured, "captured")),
        );
        captive.addEventListener("animationend", () => captive.remove());
      }
    }
  }

  /**
   * @param {Grid} grid
   * @param {boolean} canPlay
   */
  #showMarks(grid, canPlay) {
    const { surface, rows } = grid;
    const isMidMove = rows.flat().some((cell) => cell.chosen);
    const hasFaces = rows.flat().some((cell) => cell.piece !== undefined && (cell.kind ?? cell.label));
    redraw(this.#marks, [grid, canPlay], () => {
      this.#tints.replaceChildren(...unusedSquares(grid));
      const marked = cellsOf(grid).flatMap(({ cell, place }) => {
        const offset = place.y < rows.length / 2 ? -27 : 27;
        const heap = surface === "pits" && cell.label !== undefined ? seeds(cell.label, offset) : [];
        return [...heap, ...marks(surface, cell, canPlay, isMidMove, hasFaces && surface !== "pits")].flatMap(
          (mark) => {
            if (!mark.matches(".tint")) return at(surface, place, mark);
            this.#tints.append(at(surface, place, mark));
            return [];
          },
        );
      });
      return [...marked, ...stores(grid)];
    });
  }

  #choose() {
    const action = this.aimedCell?.action;
    this.#lastChosen = this.#aim;
    if (action !== undefined) send({ choose: action });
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
        player === null || surface === "pits" || surface === "chequered" || cell?.piece !== undefined
          ? []
          : [piece(surface, player, "preview")];
      const cursor = svg("rect", { class: "cursor", x: -19, y: -19, width: 38, height: 38, rx: 8 });
      return [at(surface, surface === "slots" ? { x: aim.x, y: -1.1 } : aim, ...preview, cursor)];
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
    if (!grid) return null;
    const { x, y } = placeAt(grid.surface, { x: point.x, y: grid.surface === "slots" ? 0 : point.y });
    return grid.rows[y]?.[x] ? { x, y } : null;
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

  /** @param {Place | null} place */
  #aimAt(place, awaitsTap = false) {
    if (isSame(place, this.#aim)) return;
    [this.#aim, this.awaitsTap] = [place, awaitsTap];
    this.#showAim();
    this.#onAim();
  }
}

/** @type {(one: Place | null, other: Place | null) => boolean} */
const isSame = (one, other) => one?.x === other?.x && one?.y === other?.y;

/** @param {Grid} grid */
const cellsOf = (grid) => grid.rows.flatMap((row, y) => row.map((cell, x) => ({ cell, place: { x, y } })));

/**
 * Darkens the squares that are no place to play, as between the points of Nine Men's Morris.
 * @param {Grid} grid
 */
function unusedSquares(grid) {
  if (grid.surface !== "squares" || grid.rows.flat().every((cell) => cell.action === undefined)) return [];
  const square = { class: "unused", x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
  const unused = cellsOf(grid).filter(({ cell }) => (cell.action ?? cell.piece) === undefined);
  return unused.map(({ place }) => at(grid.surface, place, svg("rect", square)));
}

/** @param {Grid} grid */
function stores(grid) {
  const y = (grid.rows.length - 1) / 2;
  return (grid.stores ?? []).map((count, player) => {
    const heap = seeds(String(count), (player === 0 ? 1 : -1) * (y * CELL + 27), grid.rows.length);
    return at(grid.surface, { x: storeX(grid, player) / CELL, y }, ...heap);
  });
}

/**
 * Offers the moves between which the cells chosen leave a choice.
 * @param {View} view
 */
function showChoices({ choices, grid, next }) {
  const [panel, board] = [element("#choices"), element("#board")];
  redraw(panel, choices, () =>
    choices.map(({ move, kind }) => {
      const figure = kind && grid && next !== null ? [piece(grid.surface, next, "offered", { kind })] : [];
      const picture = figure.map((it) => svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, it));
      const choice = html("button", {}, ...picture, kind ? capitalised(kind.name) : move);
      choice.onclick = (event) => {
        if (event.detail > 1) return;
        send({ play: move });
        board.focus({ preventScroll: true });
      };
      return choice;
    }),
  );
}
