// Where squares and hexes lie on the plane, in units of the distance between neighbours.

/** @import {Layout, Position, Square} from "./position.js" */

/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {object} Tiling
 * @property {(square: Square) => Point} centre also of a place between neighbours
 * @property {(point: Point) => Square} squareAt
 * @property {(width: number, height: number) => Point} size of a board
 * @property {Point[]} corners of a square, from its centre
 */

/** @type {Tiling} */
const squares = {
  centre: ([x, y]) => [x + 0.5, y + 0.5],
  squareAt: ([x, y]) => [Math.floor(x), Math.floor(y)],
  size: (width, height) => [width, height],
  corners: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
};

const radius = 1 / Math.sqrt(3);
const rowPitch = 1.5 * radius;

/**
 * Hexes in rows, of which every other one is shifted right by half.
 * @param {0 | 1} unshifted the number of a row that is not
 * @returns {Tiling}
 */
function hexRows(unshifted) {
  // It rises and falls evenly between rows, so that a piece on its way goes straight.
  const shift = (/** @type {number} */ y) => Math.abs((y - unshifted) / 2 - Math.round((y - unshifted) / 2));
  /** @type {Tiling["centre"]} */
  const centre = ([x, y]) => [x + 0.5 + shift(y), radius + y * rowPitch];
  return {
    centre,
    squareAt([x, y]) {
      const row = Math.floor((y - radius) / rowPitch);
      const [above, below] = [row, row + 1].map((each) => /** @type {Square} */ ([Math.floor(x - shift(each)), each]));
      const gap = (/** @type {Square} */ square) => Math.hypot(centre(square)[0] - x, centre(square)[1] - y);
      return gap(above) <= gap(below) ? above : below;
    },
    size: (width, height) => [width + 0.5, 2 * radius + (height - 1) * rowPitch],
    corners: [[0, -radius], [0.5, -radius / 2], [0.5, radius / 2], [0, radius], [-0.5, radius / 2], [-0.5, -radius / 2]],
  };
}

/** @type {(point: Point) => Point} */
const swap = ([x, y]) => [y, x];

/** @type {(tiling: Tiling) => Tiling} */
const transposed = ({ centre, squareAt, size, corners }) => ({
  centre: (square) => swap(centre(swap(square))),
  squareAt: (point) => swap(squareAt(swap(point))),
  size: (width, height) => swap(size(height, width)),
  corners: corners.map(swap),
});

/** @type {Record<Layout, Tiling>} */
const tilings = { square: squares, "odd-r": hexRows(0), "even-r": hexRows(1), "odd-q": transposed(hexRows(0)), "even-q": transposed(hexRows(1)) };

/** @param {Position} p */
export const tilingOf = (p) => tilings[p.layout ?? "square"];
