// A position's terrains: what they are called, what they cost, and edits to both.
// What the costs mean for a route is the back end's business.

import { contains, isWallTerrain, rowsOf, same, terrainAt } from "./position.js";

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

/** @param {CostTable} costs */
export const classesOf = (costs = {}) => [...new Set(["default", ...Object.values(costs).flatMap(Object.keys)])];

/** @param {Position} p */
export const hasSeveralGrounds = (p) => terrainsOf(p).filter(({ symbol }) => !isWallTerrain(p, symbol)).length > 1;

/**
 * Changes the cost table. A piece whose class goes with that becomes a default one.
 * @type {(p: Position, costs: CostTable) => Position}
 */
export function withCosts(p, costs) {
  const classes = classesOf(costs);
  const pieces = p.pieces.map((piece) => (piece.class && !classes.includes(piece.class) ? { ...piece, class: undefined } : piece));
  return { ...p, rows: rowsOf(p), costs, pieces };
}

/**
 * Adds a terrain, under another symbol if its own is taken, unless the position has one of that name.
 * @param {Position} p
 * @param {Terrain} terrain
 * @returns {[Position, symbol: string]}
 */
export function withTerrain(p, { symbol, name, colour, costs }) {
  const known = [...terrainsOf(p), terrainOf(p, "."), terrainOf(p, "#")].find((each) => each.name === name);
  if (known) return [p, known.symbol];
  const taken = (/** @type {string} */ s) => s in plain || s in (p.costs ?? {});
  let free = [symbol, ..."abcdefghijklmnopqrstuvwxyz"].find((s) => s && !taken(s));
  for (let code = 0x4e00; !free || taken(free); code++) free = String.fromCharCode(code);
  return [{ ...withCosts(p, { ...p.costs, [free]: costs }), legend: { ...p.legend, [free]: { name, colour } } }, free];
}

/**
 * Gives squares a terrain. A wall spares those on which pieces stand or must meet.
 * @param {Position} p
 * @param {Square[]} squares
 * @param {string} symbol
 * @returns {Position} p itself if nothing changes
 */
export function painted(p, squares, symbol) {
  const spared = isWallTerrain(p, symbol) ? [...p.pieces.map((piece) => piece.at), ...(p.meetAt ?? [])] : [];
  const changed = squares.filter((s) => contains(p, s) && terrainAt(p, s) !== symbol && !spared.some((t) => same(s, t)));
  if (changed.length === 0) return p;
  const rows = rowsOf(p).slice();
  for (const [x, y] of changed) rows[y] = rows[y].slice(0, x) + symbol + rows[y].slice(x + 1);
  return { ...p, rows };
}
