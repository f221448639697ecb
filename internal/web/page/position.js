// A position is a problem as the JSON format spells it. Edits return a new one
// and share what they leave alone, which makes undo and change detection cheap.
// An edit changes one field. What follows from it, such as that all pieces on hexes
// are wazirs, is worked out where it is needed, so changing it back loses nothing.

/** @import {Origin} from "./open.js" */

/** @typedef {[x: number, y: number]} Square */
/** @typedef {{at: Square, kind: string, speed: number, passenger?: boolean, name?: string, class?: string, weight?: number}} Piece */
/** @typedef {{at: Square, name?: string}} Place */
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
 * @property {Place[]} [meetAt]
 * @property {number} [sites] how many new ones to choose
 * @property {Place[]} [existing] sites
 * @property {number} [within]
 * @property {CostTable} [costs]
 * @property {Layout} [layout]
 * @property {number | "sqrt2"} [diagonal]
 * @property {string} [charge]
 * @property {number} [decimals]
 * @property {number} [scale]
 * @property {boolean} [turns]
 * @property {string} [unit]
 * @property {Legend} [legend]
 * @property {{origin: Square, step: Square, yUp?: boolean, yaw?: number, unit?: string, projection?: string}} [coordinates] the map's own
 * @property {Square[]} [cellSizes] the true width and height of the squares of each row, or of all
 *
 * The rest are the page's own, and no keys of the JSON format.
 * @property {string[]} classes beside the default, whether or not any terrain has a price for them
 * @property {string[]} [ground] the rows as they were opened, which erasing brings back
 * @property {Origin} [origin]
 */

/** @type {Position} */
export const blank = { width: 8, height: 8, pieces: [], objective: "total", cornerCutting: true, classes: [] };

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
export const isMap = (p) => isHex(p) || [p.costs, p.diagonal, p.charge, p.decimals, p.scale, p.coordinates].some((rule) => rule !== undefined);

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

/** @type {(p: Position, piece: Piece) => boolean} */
export function canStand(p, piece) {
  const prices = p.costs?.[terrainAt(p, piece.at)];
  return isOpen(p, piece.at) && (prices?.[piece.class ?? "default"] ?? prices?.default) !== "wall";
}

/**
 * The squares that the problem names apart from its pieces', and which must stay open.
 * @param {Position} p
 */
export const markedSquares = (p) => [...(p.meetAt ?? []), ...(p.existing ?? [])].map(({ at }) => at);

/**
 * Whether the pieces go to the nearest of some sites, and not all to one meeting.
 * @param {Position} p
 */
export const hasSites = (p) => (p.sites ?? 1) !== 1 || Boolean(p.existing?.length) || p.within !== undefined;

/** @type {(p: Position, square: Square) => number[]} */
export const piecesAt = (p, square) => p.pieces.flatMap((piece, i) => (same(piece.at, square) ? [i] : []));

/** The one kind that there is on hexes. */
export const hexKind = "wazir";

/**
 * The pieces as they move on the position's grid.
 * @param {Position} p
 */
export const piecesOf = (p) => (isHex(p) ? p.pieces.map((piece) => ({ ...piece, kind: hexKind })) : p.pieces);

/**
 * In a file a class exists only if a terrain prices it, so one does, at its default, for each class that has no price.
 * @param {Position} p
 */
function costsNamingClasses({ costs, classes }) {
  const all = Object.entries(costs ?? {});
  const unpriced = classes.filter((name) => !all.some(([, prices]) => Object.hasOwn(prices, name)));
  const [symbol, prices] = all.find(([, each]) => each.default) ?? [];
  return symbol && prices ? { ...costs, [symbol]: { ...prices, ...Object.fromEntries(unpriced.map((name) => [name, prices.default])) } } : costs;
}

/** @param {Place[]} [places] */
const written = (places) => (places?.length ? places.map((place) => (place.name ? place : place.at)) : undefined);

/** @param {(Square | Place)[]} [places] */
const placesOf = (places) => places?.map((place) => (Array.isArray(place) ? { at: place } : place));

/**
 * The position as a problem file, which gives a board by its size or by its rows, not both.
 * @param {Position} p
 */
export function toJSON(p) {
  const { width, height, rows, pieces, ...rest } = p;
  return JSON.stringify({
    ...(rows ? { rows } : { width, height }),
    ...rest,
    costs: costsNamingClasses(p),
    legend: p.costs && p.legend,
    diagonal: isHex(p) ? undefined : p.diagonal,
    meetAt: written(p.meetAt),
    existing: written(p.existing),
    pieces: isHex(p) ? piecesOf(p) : pieces,
    classes: undefined,
    ground: undefined,
    origin: undefined,
  });
}

/** @param {CostTable} costs */
const classesIn = (costs) => [...new Set(Object.values(costs).flatMap(Object.keys))].filter((name) => name !== "default");

/**
 * The position of a problem file that the Go code wrote. A class that pays the default follows it from now on.
 * @param {Partial<Omit<Position, "costs" | "pieces">> & {costs?: Record<string, Prices | Prices[string]>, pieces: (Partial<Piece> & {at: Square})[]}} file
 * @returns {Position}
 */
export function fromJSON({ costs, pieces, ...rest }) {
  const size = rest.rows && { width: rest.rows[0].length, height: rest.rows.length };
  const table = mapValues(costs ?? {}, (cost) => (typeof cost === "object" ? cost : { default: cost }));
  /** @type {(prices: Prices) => Prices} */
  const differing = (prices) => Object.fromEntries(Object.entries(prices).filter(([name, cost]) => name === "default" || cost !== prices.default));
  return {
    ...blank,
    ...size,
    ...rest,
    costs: costs && mapValues(table, differing),
    pieces: pieces.map((piece) => ({ kind: "knight", speed: 1, ...piece })),
    meetAt: placesOf(rest.meetAt),
    existing: placesOf(rest.existing),
    classes: classesIn(table),
    ground: rest.rows,
  };
}

/** @type {<A, B>(record: Record<string, A>, change: (value: A) => B) => Record<string, B>} */
export const mapValues = (record, change) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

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
  [next.rows, next.ground] = [p.rows, p.ground].map(
    (old) => old && Array.from({ length: height }, (_, y) => (old[y - added] ?? "").slice(0, width).padEnd(width, ".")),
  );
  const sizes = p.cellSizes;
  if (sizes && sizes.length > 1) next.cellSizes = Array.from({ length: height }, (_, y) => sizes[Math.min(y, sizes.length - 1)]);
  /** @type {<T extends Place>(places: T[]) => T[]} */
  const kept = (places) => places.map((place) => ({ ...place, at: shifted(place.at) })).filter(({ at }) => contains(next, at));
  next.pieces = kept(p.pieces);
  next.meetAt = p.meetAt && kept(p.meetAt);
  next.existing = p.existing && kept(p.existing);
  if (p.coordinates?.yUp) {
    // The origin is the bottom left corner, and a map grows at its bottom.
    const { origin, step, yaw = 0 } = p.coordinates;
    const down = (height - p.height - added) * step[1];
    next.coordinates = { ...p.coordinates, origin: [origin[0] + down * Math.sin(yaw), origin[1] - down * Math.cos(yaw)] };
  }
  return next;
}
