// The parts of a board that stay as they are throughout a game.

import { svg } from "./dom.js";

/** @import { Grid, Surface } from "./types.js" */

/** The side of a cell. Cell (0, 0) has its centre at the origin. */
export const CELL = 40;
const HALF = CELL / 2;
export const SLOT_RADIUS = 16;

/**
 * The room around the cells.
 * @type {Record<Surface, {side: number, top: number, bottom: number}>}
 */
const MARGINS = {
  intersections: { side: 22, top: 22, bottom: 22 },
  squares: { side: 18, top: 18, bottom: 18 },
  slots: { side: 14, top: 44, bottom: 26 },
  pits: { side: 52, top: 18, bottom: 18 },
};

/** @param {Grid} grid */
export const widthOf = (grid) => Math.max(0, ...grid.rows.map((row) => row.length));

/** @param {Grid} grid */
export function boundsOf(grid) {
  const { side, top, bottom } = MARGINS[grid.surface];
  const [width, height] = [widthOf(grid) * CELL + 2 * side, grid.rows.length * CELL + top + bottom];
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
    const stops = Object.entries(colours).map(([offset, colour]) =>
      svg("stop", { offset, "stop-color": colour }),
    );
    return svg("radialGradient", { id, cx, cy, r }, ...stops);
  };
  return svg(
    "defs",
    {},
    radial("black", [0.36, 0.3, 0.7], { "0%": "#74777c", "35%": "#2b2c30", "100%": "#08080a" }),
    radial("white", [0.36, 0.3, 0.8], { "0%": "#fff", "55%": "#efede6", "100%": "#b5b1a6" }),
    radial("red", [0.4, 0.32, 0.8], { "0%": "#ff6f5e", "60%": "#e0302a", "100%": "#a51616" }),
    radial("yellow", [0.4, 0.32, 0.8], { "0%": "#ffeb85", "60%": "#f8c821", "100%": "#c99200" }),
    radial("seed", [0.35, 0.3, 0.8], { "0%": "#fffdf2", "50%": "#e9dcb8", "100%": "#a08c5c" }),
    radial("shadow", [0.5, 0.5, 0.5], { "72%": "#0007", "100%": "#0000" }),
    radial("hollow", [0.5, 0.62, 0.62], { "0%": "#5d340f99", "70%": "#4a2709bb", "100%": "#241001ee" }),
    radial("plastic", [0.3, 0.1, 1.1], { "0%": "#3b7cf0", "100%": "#163f9e" }),
    radial("felt", [0.5, 0.45, 0.8], { "0%": "#2c9460", "100%": "#17663f" }),
  );
}

/**
 * What lies behind the pieces, and what in front of them.
 * @param {Grid} grid
 * @returns {{behind: Element[], front: Element[]}}
 */
export function drawSurface(grid) {
  const [width, height] = [widthOf(grid) * CELL, grid.rows.length * CELL];
  const cells = grid.rows.flatMap((row, y) => row.map((cell, x) => ({ cell, cx: x * CELL, cy: y * CELL })));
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
