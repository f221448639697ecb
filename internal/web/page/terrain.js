// A position's terrains: what they are called, what they cost, and edits to both.
// What the costs mean for a route is the back end's business.

import { contains, isWallTerrain, mapValues, markedSquares, rowsOf, same, terrainAt } from "./position.js";

/** @import {CostTable, Position, Prices, Square} from "./position.js" */

/** @typedef {{symbol: string, name: string, colour?: string, costs: Prices}} Terrain */

/** @type {Record<string, Terrain>} what a drawing's two symbols mean unless the position says otherwise */
const plain = {
  ".": { symbol: ".", name: "open", costs: { default: 1 } },
  "#": { symbol: "#", name: "wall", costs: { default: "wall" } },
};

/** @type {(p: Position, symbol: string) => Terrain} */
export function terrainOf(p, symbol) {
  const known = plain[symbol] ?? { symbol, name: symbol, costs: {} };
  return { ...known, ...p.legend?.[symbol], costs: p.costs?.[symbol] ?? known.costs };
}

/**
 * The terrains that a position prices, and open ground if it has any.
 * @param {Position} p
 */
export function terrainsOf(p) {
  const open = !p.rows || !p.costs || p.rows.some((row) => row.includes(".")) ? ["."] : [];
  return Array.from(new Set([...open, ...Object.keys(p.costs ?? {})]), (symbol) => terrainOf(p, symbol));
}

/**
 * The Go code ignores letter case in the names of terrains and classes.
 * @type {(a: string, b: string) => boolean}
 */
export const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

/** @param {Position} p */
export const hasSeveralGrounds = (p) => terrainsOf(p).filter(({ symbol }) => !isWallTerrain(p, symbol)).length > 1;

/** @type {(p: Position, costs: CostTable) => Position} */
export const withCosts = (p, costs) => ({ ...p, rows: rowsOf(p), costs });

/** @type {(prices: Prices | undefined, name: string) => Prices} */
export const without = (prices = {}, name) => Object.fromEntries(Object.entries(prices).filter(([each]) => each !== name));

/**
 * Removes a class. Its pieces then pay the default.
 * @type {(p: Position, name: string) => Position}
 */
export const withoutClass = (p, name) => ({
  ...p,
  classes: p.classes.filter((each) => each !== name),
  costs: p.costs && mapValues(p.costs, (prices) => without(prices, name)),
  pieces: p.pieces.map((piece) => (piece.class === name ? { ...piece, class: undefined } : piece)),
});

/**
 * Adds a terrain, under another symbol if its own is taken, unless the position has one of that name.
 * @param {Position} p
 * @param {Terrain} terrain
 * @returns {[Position, symbol: string]}
 */
export function withTerrain(p, { symbol, name, colour, costs }) {
  const known = [...terrainsOf(p), terrainOf(p, "."), terrainOf(p, "#")].find((each) => sameName(each.name, name));
  if (known) return [p, known.symbol];
  const taken = (/** @type {string} */ s) => s in plain || s in (p.costs ?? {});
  let free = [symbol, ..."abcdefghijklmnopqrstuvwxyz"].find((s) => s && !taken(s));
  for (let code = 0x4e00; !free || taken(free); code++) free = String.fromCharCode(code);
  return [{ ...withCosts(p, { ...p.costs, [free]: costs }), legend: { ...p.legend, [free]: { name, colour } } }, free];
}

/**
 * Gives each of some squares a terrain. A wall spares those that have a piece or a mark.
 * @param {Position} p
 * @param {Square[]} squares
 * @param {(square: Square) => string} symbolOf
 * @returns {Position} p itself if nothing changes
 */
export function painted(p, squares, symbolOf) {
  const isTaken = (/** @type {Square} */ s) => p.pieces.some(({ at }) => same(s, at)) || markedSquares(p).some((at) => same(s, at));
  const changed = squares.filter((s) => contains(p, s) && terrainAt(p, s) !== symbolOf(s) && !(isWallTerrain(p, symbolOf(s)) && isTaken(s)));
  if (changed.length === 0) return p;
  const rows = rowsOf(p).slice();
  for (const [x, y] of changed) rows[y] = rows[y].slice(0, x) + symbolOf([x, y]) + rows[y].slice(x + 1);
  return { ...p, rows };
}

/**
 * What erasing a square leaves: what the map had there, or if that is what is erased, open ground.
 * A map of a real place has nothing under its own terrain.
 * @type {(p: Position, square: Square) => string}
 */
export function beneath(p, [x, y]) {
  const [own, now] = [p.ground?.[y]?.[x] ?? ".", terrainAt(p, [x, y])];
  return p.coordinates || (now !== own && now !== ".") ? own : ".";
}
