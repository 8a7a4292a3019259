// The parts of a board that stay as they are throughout a game.

import { svg } from "./dom.js";

/** @import { Grid, Place, Surface } from "./types.js" */

/** The side of a cell. Cell (0, 0) has its centre at the origin. */
export const CELL = 40;
const HALF = CELL / 2;
export const SLOT_RADIUS = 16;
/** From the centre of a hexagon to a corner. */
const HEXAGON_RADIUS = CELL / Math.sqrt(3);
export const SIDES = /** @type {const} */ (["first", "second"]);

/**
 * The room around the cells.
 * @type {Record<Surface, {side: number, top: number, bottom: number}>}
 */
const MARGINS = {
  intersections: { side: 22, top: 22, bottom: 22 },
  squares: { side: 18, top: 18, bottom: 18 },
  chequered: { side: 16, top: 16, bottom: 16 },
  hexagons: { side: 54, top: 32, bottom: 36 },
  slots: { side: 14, top: 44, bottom: 26 },
  pits: { side: 52, top: 18, bottom: 18 },
};

/** @param {Grid} grid */
export const widthOf = (grid) => Math.max(0, ...grid.rows.map((row) => row.length));

/**
 * The middle of a cell.
 * @param {Surface} surface
 * @param {Place} place
 */
export const centreOf = (surface, { x, y }) =>
  surface === "hexagons"
    ? { x: (x + y / 2) * CELL, y: y * 1.5 * HEXAGON_RADIUS }
    : { x: x * CELL, y: y * CELL };

/**
 * The place whose middle is nearest to `point`, on the board or off it.
 * @param {Surface} surface
 * @param {{x: number, y: number}} point
 * @returns {Place}
 */
export function placeAt(surface, point) {
  const step = centreOf(surface, { x: 0, y: 1 });
  /** @param {number} y */
  const nearestIn = (y) => {
    const x = Math.round((point.x - y * step.x) / CELL);
    const centre = centreOf(surface, { x, y });
    return { place: { x, y }, distance: Math.hypot(point.x - centre.x, point.y - centre.y) };
  };
  const row = Math.floor(point.y / step.y);
  const [above, below] = [nearestIn(row), nearestIn(row + 1)];
  return (above.distance < below.distance ? above : below).place;
}

/** @param {Grid} grid */
export function boundsOf(grid) {
  const { side, top, bottom } = MARGINS[grid.surface];
  const last = centreOf(grid.surface, { x: widthOf(grid) - 1, y: grid.rows.length - 1 });
  const [width, height] = [last.x + CELL + 2 * side, last.y + CELL + top + bottom];
  return { x: -HALF - side, y: -HALF - top, width, height };
}

/**
 * The middle of the column in which a player's store lies. The first player's is on the right.
 * @param {Grid} grid
 * @param {number} player
 */
export const storeX = (grid, player) => (player === 0 ? widthOf(grid) * CELL + 3 : -CELL - 3);

/** The gradients that the styles refer to. */
export function paints() {
  /** @type {(id: string, centre: [number, number, number], colours: Record<string, string>) => Element} */
  const radial = (id, [cx, cy, r], colours) => {
    const stops = Object.entries(colours).map(([offset, colour]) => {
      const stop = svg("stop", { offset });
      stop.style.stopColor = colour;
      return stop;
    });
    return svg("radialGradient", { id, cx, cy, r }, ...stops);
  };
  /** @type {(name: string, light: number, dark: number) => Record<string, string>} */
  const shaded = (name, light, dark) => ({
    "0%": `color-mix(in srgb, var(--${name}), white ${light}%)`,
    "42%": `var(--${name})`,
    "100%": `color-mix(in srgb, var(--${name}), black ${dark}%)`,
  });
  return svg(
    "defs",
    {},
    ...SIDES.map((side) => radial(side, [0.36, 0.3, 0.8], shaded(side, 36, 26))),
    radial("lit", [0.4, 0.3, 1], shaded("board", 7, 24)),
    radial("seed", [0.35, 0.3, 0.8], { "0%": "#fffdf2", "50%": "#e9dcb8", "100%": "#a08c5c" }),
    radial("shadow", [0.5, 0.5, 0.5], { "72%": "#0007", "100%": "#0000" }),
    radial("hollow", [0.5, 0.62, 0.62], { "0%": "#5d340f99", "70%": "#4a2709bb", "100%": "#241001ee" }),
  );
}

/**
 * What lies behind the pieces, and what in front of them.
 * @param {Grid} grid
 * @returns {{behind: Element[], front: Element[]}}
 */
export function drawSurface(grid) {
  const [width, height] = [widthOf(grid) * CELL, grid.rows.length * CELL];
  const cells = grid.rows.flatMap((row, y) =>
    row.map((cell, x) => {
      const centre = centreOf(grid.surface, { x, y });
      return { cell, x, y, cx: centre.x, cy: centre.y };
    }),
  );
  switch (grid.surface) {
    case "intersections": {
      const stars = cells.filter(({ cell }) => cell.star);
      const behind = [
        ruling(0, width - CELL, height - CELL),
        svg("rect", { class: "edge", width: width - CELL, height: height - CELL }),
        ...stars.map(({ cx, cy }) => svg("circle", { class: "star", cx, cy, r: 3.6 })),
      ];
      return { behind: [...behind, ...labels(grid, 10)], front: [] };
    }
    case "squares": {
      const felt = svg("rect", { class: "felt", x: -HALF, y: -HALF, width, height });
      return { behind: [felt, ruling(-HALF, width, height), ...labels(grid, 9)], front: [] };
    }
    case "chequered": {
      const dark = cells.filter(({ x, y }) => (x + grid.rows.length - y) % 2 === 1);
      const squares = dark.map(({ cx, cy }) => `M${cx - HALF} ${cy - HALF}h${CELL}v${CELL}h${-CELL}z`);
      // Without coordinates each square bears its own name, as in draughts.
      const named = grid.columnLabels.length > 0 ? [] : cells;
      const behind = [
        svg("rect", { class: "light", x: -HALF, y: -HALF, width, height }),
        svg("path", { class: "dark", d: squares.join("") }),
        ...named.map(({ cell, cx, cy }) =>
          svg("text", { class: "name", x: cx - 15.5, y: cy - 16 }, cell.action ?? ""),
        ),
      ];
      return { behind: [...behind, ...(named.length > 0 ? [] : labels(grid, 8))], front: [] };
    }
    case "hexagons": {
      const outlines = cells.map((place) => `M${corners(place, 0, 1, 2, 3, 4, 5)}z`);
      const names = [
        ...grid.columnLabels.map((name, x) => label(name, x * CELL - 20, -38)),
        ...grid.rowLabels.map((name, y) => label(name, y * HALF - 41, y * 1.5 * HEXAGON_RADIUS)),
      ];
      const [right, bottom] = [widthOf(grid) - 0.15, grid.rows.length - 0.15];
      const plate = [
        { x: -1, y: -1 },
        { x: right, y: -1 },
        { x: right, y: bottom },
        { x: -1, y: bottom },
      ]
        .map((corner) => centreOf("hexagons", corner))
        .map(({ x, y }) => `${x} ${y}`);
      const behind = [
        svg("path", { class: "plate", d: `M${plate.join(" ")}z` }),
        ...edges(grid),
        svg("path", { class: "hexagons", d: outlines.join("") }),
        ...names,
      ];
      return { behind, front: [] };
    }
    case "slots": {
      const r = SLOT_RADIUS;
      const holes = cells.map(
        ({ cx, cy }) => `M${cx - r} ${cy}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
      );
      const outline = `M${-HALF - 6} ${height - HALF + 8}V${-HALF + 4}q0-10 10-10h${width - 8}q10 0 10 10V${height - HALF + 8}z`;
      const front = [
        svg("path", { class: "frame", d: outline + holes.join("") }),
        svg("path", { class: "rims", d: holes.join("") }),
        svg("rect", {
          class: "foot",
          x: -HALF - 13,
          y: height - HALF + 5,
          width: width + 26,
          height: 19,
          rx: 5,
        }),
        ...grid.columnLabels.map((name, x) => label(name, x * CELL, height - HALF + 14.5)),
      ];
      return { behind: [svg("path", { class: "backing", d: outline })], front };
    }
    case "pits": {
      const pits = cells.map(({ cx, cy }) => svg("circle", { class: "hollow", cx, cy, r: 17.5 }));
      const store = { class: "hollow", y: -17.5, width: 35, height: height - 5, rx: 17.5 };
      const stores = [0, 1].map((player) => svg("rect", { ...store, x: storeX(grid, player) - 17.5 }));
      return { behind: [...pits, ...stores], front: [] };
    }
  }
}

/**
 * Corners of a hexagon, which are numbered clockwise from its top.
 * @param {Place} place
 * @param {number[]} numbers
 */
function corners(place, ...numbers) {
  const { x, y } = centreOf("hexagons", place);
  const angles = numbers.map((number) => (number * Math.PI) / 3);
  return angles
    .map((it) => `${x + HEXAGON_RADIUS * Math.sin(it)} ${y - HEXAGON_RADIUS * Math.cos(it)}`)
    .join(" ");
}

/**
 * The four edges of a board of hexagons, in their players' colours.
 * @param {Grid} grid
 */
function edges(grid) {
  if (grid.edges === null) return [];
  const [columns, rows] = [[...Array(widthOf(grid)).keys()], [...grid.rows.keys()]];
  const [right, bottom] = [columns.length - 1, rows.length - 1];
  /** @type {(player: number, ...sides: string[][]) => Element} */
  const edge = (player, ...sides) =>
    svg("path", { class: `goal ${SIDES[player]}`, d: sides.map((side) => `M${side.join(" ")}`).join("") });
  return [
    edge(
      grid.edges,
      columns.map((x) => corners({ x, y: 0 }, 5, 0, 1)),
      columns.map((x) => corners({ x, y: bottom }, 4, 3, 2)),
    ),
    edge(
      1 - grid.edges,
      rows.map((y) => corners({ x: 0, y }, 5, 4)),
      rows.map((y) => corners({ x: right, y }, 1, 2)),
    ),
  ];
}

/**
 * Lines a cell apart, over an area whose top left corner is at (`from`, `from`).
 * @param {number} from
 * @param {number} width
 * @param {number} height
 */
function ruling(from, width, height) {
  let d = "";
  for (let x = 0; x <= width; x += CELL) d += `M${from + x} ${from}v${height}`;
  for (let y = 0; y <= height; y += CELL) d += `M${from} ${from + y}h${width}`;
  return svg("path", { class: "ruling", d });
}

/** @type {(name: string, x: number, y: number) => Element} */
const label = (name, x, y) => svg("text", { class: "coordinate", x, y }, name);

/**
 * Coordinates on all four sides.
 * @param {Grid} grid
 * @param {number} gap
 */
function labels(grid, gap) {
  /** @param {number} count */
  const ends = (count) => [-HALF - gap, count * CELL - HALF + gap];
  return [
    ...ends(grid.rows.length).flatMap((y) => grid.columnLabels.map((name, x) => label(name, x * CELL, y))),
    ...ends(widthOf(grid)).flatMap((x) => grid.rowLabels.map((name, y) => label(name, x, y * CELL))),
  ];
}
