// A position is a problem as the JSON format spells it. Edits return a new one
// and share what they leave alone, which makes undo and change detection cheap.

/** @typedef {[x: number, y: number]} Square */
/** @typedef {{at: Square, kind: string, speed: number, passenger?: boolean, name?: string}} Piece */
/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {string[]} [rows] of "." and "#"; absent on a board that never had walls
 * @property {Piece[]} pieces
 * @property {string} objective
 * @property {boolean} cornerCutting
 * @property {Square[]} [meetAt]
 */

/** @type {Position} */
export const blank = { width: 8, height: 8, pieces: [], objective: "total", cornerCutting: true };

/** @type {(a?: Square | null, b?: Square | null) => boolean} */
export const same = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/** @type {(a: Position, b: Position) => boolean} */
export const sameSize = (a, b) => a.width === b.width && a.height === b.height;

/** @type {(p: Position, square: Square) => boolean} */
export const contains = (p, [x, y]) => x >= 0 && y >= 0 && x < p.width && y < p.height;

/** @type {(p: Position, square: Square) => boolean} */
export const isWall = (p, [x, y]) => p.rows?.[y]?.[x] === "#";

/** @type {(p: Position, square: Square) => boolean} */
export const isOpen = (p, square) => contains(p, square) && !isWall(p, square);

/** @type {(p: Position, square: Square) => number[]} */
export const piecesAt = (p, square) => p.pieces.flatMap((piece, i) => (same(piece.at, square) ? [i] : []));

/**
 * The position as a problem file, which gives a board by its size or by its rows, not both.
 * @param {Position} p
 */
export function toJSON({ width, height, rows, meetAt, ...rest }) {
  return JSON.stringify({ ...(rows ? { rows } : { width, height }), ...rest, ...(meetAt?.length ? { meetAt } : {}) });
}

/** @type {(p: Position, at: Square, kind: string) => Position} */
export const withPiece = (p, at, kind) => ({ ...p, pieces: [...p.pieces, { at, kind, speed: 1 }] });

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
 * Builds or clears walls, sparing the squares on which pieces stand or must meet.
 * @param {Position} p
 * @param {Square[]} squares
 * @param {boolean} wall
 * @returns {Position} p itself if nothing changes
 */
export function withWalls(p, squares, wall) {
  const spared = [...p.pieces.map((piece) => piece.at), ...(p.meetAt ?? [])];
  const changed = squares.filter((s) => contains(p, s) && isWall(p, s) !== wall && !spared.some((t) => same(s, t)));
  if (changed.length === 0) return p;
  const rows = p.rows?.slice() ?? Array(p.height).fill(".".repeat(p.width));
  for (const [x, y] of changed) rows[y] = rows[y].slice(0, x) + (wall ? "#" : ".") + rows[y].slice(x + 1);
  return { ...p, rows };
}

/**
 * Grows or crops the board at its top and right, so that squares keep their names.
 * @param {Position} p
 * @param {number} width
 * @param {number} height
 * @returns {Position}
 */
export function resized(p, width, height) {
  const added = height - p.height;
  const next = { ...p, width, height };
  /** @type {(square: Square) => Square} */
  const shifted = ([x, y]) => [x, y + added];
  const old = p.rows;
  next.rows = old && Array.from({ length: height }, (_, y) => (old[y - added] ?? "").slice(0, width).padEnd(width, "."));
  next.pieces = p.pieces.map((piece) => ({ ...piece, at: shifted(piece.at) })).filter(({ at }) => contains(next, at));
  next.meetAt = p.meetAt?.map(shifted).filter((square) => contains(next, square));
  return next;
}
