// Where a map's squares lie in its own coordinates, and what those are called.

import { fullSquareName, number, squareName } from "./words.js";

/** @import {Position, Square} from "./position.js" */

/**
 * Whether the board is a map of a real place. A game's level, in pixels, goes by its squares.
 * @param {Position} p
 */
export const isPlace = (p) => Boolean(p.coordinates?.yUp);

/**
 * The middle of a square, as Map.Centre in package maps has it.
 * @type {(coordinates: NonNullable<Position["coordinates"]>, height: number, square: Square) => [number, number]}
 */
function centre({ origin, step, yaw = 0 }, height, [column, row]) {
  const [x, y] = [(column + 0.5) * step[0], (height - row - 0.5) * step[1]];
  return [origin[0] + x * Math.cos(yaw) - y * Math.sin(yaw), origin[1] + x * Math.sin(yaw) + y * Math.cos(yaw)];
}

/** @type {(n: number, places: number) => string} */
const rounded = (n, places) => number(Number(n.toFixed(places)) + 0);

/** @type {(degrees: [number, number], places?: number) => string} */
export const inDegrees = ([lon, lat], places = 5) =>
  `${rounded(Math.abs(lat), places)}°\u00a0${lat < 0 ? "S" : "N"}, ${rounded(Math.abs(lon), places)}°\u00a0${lon < 0 ? "W" : "E"}`;

/**
 * A square in the map's coordinates, to a hundredth of its size, or else by its name.
 * @type {(p: Position, square: Square) => string}
 */
export function placeName(p, square) {
  if (!p.coordinates || !isPlace(p)) return squareName(p, square);
  const { step, unit, projection } = p.coordinates;
  const [point, places] = [centre(p.coordinates, p.height, square), Math.min(Math.max(2 - Math.floor(Math.log10(step[0])), 0), 9)];
  if (unit === "degrees") return inDegrees(point, places);
  const [x, y] = point.map((n) => rounded(n, places));
  return unit === "metres" && !projection ? `x\u00a0${x}\u00a0m, y\u00a0${y}\u00a0m` : `easting\u00a0${x}, northing\u00a0${y}`;
}

/** @type {(p: Position, square: Square) => string} */
export const fullPlaceName = (p, square) => (isPlace(p) ? `${placeName(p, square)} ${squareName(p, square)}` : fullSquareName(p, square));

/**
 * The true width of a row's squares, or 0 if the board is no real place.
 * @type {(p: Position, row: number) => number}
 */
export const squareWidth = (p, row) => (isPlace(p) && (p.cellSizes?.[row] ?? p.cellSizes?.[0] ?? p.coordinates?.step)?.[0]) || 0;

/** @type {(p: Position, length: number) => string} */
export function lengthName({ coordinates }, length) {
  if (coordinates?.unit !== "metres" && coordinates?.unit !== "degrees") return `${number(length)} map units`;
  return length >= 1000 ? `${number(length / 1000)} km` : `${number(length)} m`;
}
