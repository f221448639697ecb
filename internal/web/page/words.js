// How the page names and counts things.

/** @import {Piece, Position, Square} from "./position.js" */

const numbers = new Intl.NumberFormat("en");

/** @param {number} n */
export const number = (n) => numbers.format(n);

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(x: number) => string} */
export const columnName = (x) => (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));

/** @type {(p: Position, square: Square) => string} */
export const squareName = (p, [x, y]) => columnName(x) + (p.height - y);

/**
 * A square's name, and its coordinates where the columns outrun the alphabet, as on a map.
 * @type {(p: Position, square: Square) => string}
 */
export const fullSquareName = (p, square) => squareName(p, square) + (p.width > 26 ? ` [${square[0]},\u00a0${square[1]}]` : "");

/** @param {Piece} piece */
export const pieceName = ({ name, kind, speed }) => (name || kind) + (speed > 1 ? ` ×${speed}` : "");

/** @type {(p: Position) => string} */
export const costUnit = (p) => (p.objective === "makespan" ? "turn" : "move");
