// A position is a problem as the JSON format spells it. Edits return a new one
// and share what they leave alone, which makes undo and change detection cheap.

/** @import {Origin} from "./open.js" */

/** @typedef {[x: number, y: number]} Square */
/** @typedef {{at: Square, kind: string, speed: number, passenger?: boolean, name?: string, class?: string, weight?: number}} Piece */
/** @typedef {"square" | "odd-r" | "even-r" | "odd-q" | "even-q"} Layout */
/** @typedef {Record<string, number | "wall">} Prices of one terrain, by class */
/** @typedef {Record<string, Prices>} CostTable by terrain */
/** @typedef {Record<string, {name: string, colour?: string}>} Legend by terrain */
/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {string[]} [rows] a terrain's symbol for each square; absent on a board that was always open
 * @property {Piece[]} pieces
 * @property {string} objective
 * @property {boolean} cornerCutting
 * @property {Square[]} [meetAt]
 * @property {CostTable} [costs]
 * @property {Layout} [layout]
 * @property {number | "sqrt2"} [diagonal]
 * @property {string} [charge]
 * @property {number} [decimals]
 * @property {number} [scale]
 * @property {boolean} [turns]
 * @property {string} [unit]
 * @property {Legend} [legend]
 * @property {{origin: Square, step: Square, yUp?: boolean, yaw?: number}} [coordinates] the map's own
 * @property {Origin} [origin] the page's own, and no part of the problem
 */

/** @type {Position} */
export const blank = { width: 8, height: 8, pieces: [], objective: "total", cornerCutting: true };

/** @type {(a?: Square | null, b?: Square | null) => boolean} */
export const same = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @type {(a: Position, b: Position) => boolean} */
export const sameGrid = (a, b) => a.width === b.width && a.height === b.height && a.layout === b.layout;

/** @type {(p: Position, square: Square) => boolean} */
export const contains = (p, [x, y]) => x >= 0 && y >= 0 && x < p.width && y < p.height;

/** @param {Position} p */
export const isHex = (p) => (p.layout ?? "square") !== "square";

/**
 * A map's squares go by their coordinates, and a chess board's by name.
 * @param {Position} p
 */
export const isMap = (p) => isHex(p) || [p.costs, p.diagonal, p.charge, p.decimals, p.scale].some((rule) => rule !== undefined);

/** @type {(p: Position) => string[]} */
export const rowsOf = (p) => p.rows ?? Array(p.height).fill(".".repeat(p.width));

/** @type {(p: Position, square: Square) => string} */
export const terrainAt = (p, [x, y]) => p.rows?.[y]?.[x] ?? ".";

/**
 * Whether a terrain is a wall to every class.
 * @type {(p: {costs?: CostTable}, symbol: string) => boolean}
 */
export const isWallTerrain = (p, symbol) => (p.costs?.[symbol] ? Object.values(p.costs[symbol]).every((cost) => cost === "wall") : symbol === "#");

/** @type {(p: Position, square: Square) => boolean} */
export const isWall = (p, square) => isWallTerrain(p, terrainAt(p, square));

/** @type {(p: Position, square: Square) => boolean} */
export const isOpen = (p, square) => contains(p, square) && !isWall(p, square);

/** @type {(p: Position, square: Square) => number[]} */
export const piecesAt = (p, square) => p.pieces.flatMap((piece, i) => (same(piece.at, square) ? [i] : []));

/**
 * The position as a problem file, which gives a board by its size or by its rows, not both.
 * @param {Position} p
 */
export function toJSON({ width, height, rows, meetAt, ...rest }) {
  return JSON.stringify({ ...(rows ? { rows } : { width, height }), ...rest, meetAt: meetAt?.length ? meetAt : undefined, legend: rest.costs && rest.legend, origin: undefined });
}

/**
 * The position of a problem file that the Go code wrote, with all that the file leaves to defaults filled in.
 * @param {Partial<Omit<Position, "costs" | "pieces">> & {costs?: Record<string, Prices | Prices[string]>, pieces: (Partial<Piece> & {at: Square})[]}} file
 * @returns {Position}
 */
export function fromJSON({ costs, pieces, ...rest }) {
  const size = rest.rows && { width: rest.rows[0].length, height: rest.rows.length };
  const prices = Object.entries(costs ?? {}).map(([symbol, cost]) => [symbol, typeof cost === "object" ? cost : { default: cost }]);
  return { ...blank, ...size, ...rest, costs: costs && Object.fromEntries(prices), pieces: pieces.map((piece) => ({ kind: "knight", speed: 1, ...piece })) };
}

/** The one kind that there is on hexes. */
export const hexKind = "wazir";

/** @type {(p: Position, at: Square, kind: string) => Position} */
export const withPiece = (p, at, kind) => ({ ...p, pieces: [...p.pieces, { at, kind: isHex(p) ? hexKind : kind, speed: 1 }] });

/** @type {(p: Position, index: number) => Position} */
export const withoutPiece = (p, index) => ({ ...p, pieces: p.pieces.toSpliced(index, 1) });

/**
 * Changes one piece. Making it the passenger takes that role from any other.
 * @param {Position} p
 * @param {number} index
 * @param {Partial<Piece>} change
 * @returns {Position}
 */
export function withChange(p, index, change) {
  const others = p.pieces.map((piece) => (change.passenger && piece.passenger ? { ...piece, passenger: false } : piece));
  return { ...p, pieces: others.with(index, { ...p.pieces[index], ...change }) };
}

/** @type {(p: Position, layout: Layout) => Position} */
export function withLayout(p, layout) {
  if (layout === "square") return { ...p, layout: undefined };
  return { ...p, layout, diagonal: undefined, pieces: p.pieces.map((piece) => ({ ...piece, kind: hexKind })) };
}

/**
 * How far down a new height moves the squares, which keep their names: a chess board counts from the bottom.
 * @type {(p: Position, height: number) => number}
 */
export const rowsAddedAbove = (p, height) => (isMap(p) ? 0 : height - p.height);

/**
 * Grows or crops the board.
 * @param {Position} p
 * @param {number} width
 * @param {number} height
 * @returns {Position}
 */
export function resized(p, width, height) {
  const added = rowsAddedAbove(p, height);
  const next = { ...p, width, height };
  /** @type {(square: Square) => Square} */
  const shifted = ([x, y]) => [x, y + added];
  const old = p.rows;
  next.rows = old && Array.from({ length: height }, (_, y) => (old[y - added] ?? "").slice(0, width).padEnd(width, "."));
  next.pieces = p.pieces.map((piece) => ({ ...piece, at: shifted(piece.at) })).filter(({ at }) => contains(next, at));
  if (p.coordinates?.yUp) {
    // The origin is the bottom left corner, and a map grows at its bottom.
    const { origin, step, yaw = 0 } = p.coordinates;
    const down = (height - p.height - added) * step[1];
    next.coordinates = { ...p.coordinates, origin: [origin[0] + down * Math.sin(yaw), origin[1] - down * Math.cos(yaw)] };
  }
  next.meetAt = p.meetAt?.map(shifted).filter((square) => contains(next, square));
  return next;
}
