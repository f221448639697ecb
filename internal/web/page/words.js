// How the page names and counts things.

import { isMap } from "./position.js";

/** @import {Piece, Position, Square} from "./position.js" */

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 9 });

/** @param {number} n */
export const number = (n) => numbers.format(n);

/**
 * Reads a typed number, with a point or a comma. Anything else is NaN, and so is 1,500, which could be either.
 * @param {string} text
 */
export function parseNumber(text) {
  const isNumber = /^(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) && !/^[1-9]\d{0,2},\d{3}$/.test(text);
  return isNumber ? Number(text.replace(",", ".")) : NaN;
}

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(x: number) => string} */
export const columnName = (x) => (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));

/** @type {(square: Square) => string} */
const coordinates = ([x, y]) => `[${x},\u00a0${y}]`;

/** @type {(p: Position, square: Square) => string} */
export const squareName = (p, [x, y]) => (isMap(p) ? coordinates([x, y]) : columnName(x) + (p.height - y));

/**
 * A square's name, and its coordinates where the columns outrun the alphabet.
 * @type {(p: Position, square: Square) => string}
 */
export const fullSquareName = (p, square) => squareName(p, square) + (p.width > 26 && !isMap(p) ? ` ${coordinates(square)}` : "");

/** @param {Piece} piece */
export const pieceName = ({ name, kind, speed }) => (name || kind) + (speed !== 1 ? ` ×${speed}` : "");

/**
 * The difference of two decimals, without the noise of binary fractions.
 * @type {(a: number, b: number) => number}
 */
export function difference(a, b) {
  const places = [a, b].map((n) => number(n).split(".")[1]?.length ?? 0);
  return Number((a - b).toFixed(Math.max(...places)));
}

/** @type {(text?: string) => string} */
export const sentence = (text) => (text ? capital(text).replace(/[^.?]$/, "$&.") : "");
