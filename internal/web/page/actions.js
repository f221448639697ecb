// What the user can do to the position, whether by pointer, key or control.

import { isOpen, isWall, piecesAt, resized, same, sameSize, withChange, withPiece, withWalls, withoutPiece } from "./position.js";
import { state, update } from "./state.js";
import { count, number, squareName } from "./words.js";

/** @import {Piece, Position, Square} from "./position.js" */

const undoDepth = 200;

/** The position before the drag in progress, if there is one. */
let gestureStart = /** @type {Position | null} */ (null);

/** Makes the edits from here to endGesture a single step to undo. */
export function beginGesture() {
  gestureStart = state.position;
}

export function endGesture() {
  gestureStart = null;
}

/** Takes back the edits of the gesture in progress. */
export function cancelGesture() {
  if (gestureStart && gestureStart !== state.position) {
    show(gestureStart, { past: state.past.slice(0, -1), selected: -1 });
  }
  endGesture();
}

/**
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
function show(position, also) {
  const view = sameSize(position, state.position) ? {} : { camera: null, cursor: null };
  update({ position, chosen: null, alternative: null, clock: 0, playing: false, notice: "", ...view, ...also });
}

/**
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
export function edit(position, also = {}) {
  if (position === state.position) return;
  const continues = gestureStart && gestureStart !== state.position;
  const past = continues || !state.opened ? state.past : [...state.past, state.position].slice(-undoDepth);
  show(position, { past, future: [], ...also });
}

export function undo() {
  const { past, position, future } = state;
  const previous = past.at(-1);
  letGo();
  if (previous) show(previous, { past: past.slice(0, -1), future: [...future, position], selected: -1 });
}

export function redo() {
  const { past, position, future } = state;
  const next = future.at(-1);
  letGo();
  if (next) show(next, { past: [...past, position], future: future.slice(0, -1), selected: -1 });
}

/** Puts down the piece that the keyboard holds. */
export function letGo() {
  endGesture();
  update({ holding: false });
}

/**
 * The piece on a square that an action there is meant for, or -1.
 * @param {Square} square
 */
export function pieceAt(square) {
  const stack = piecesAt(state.position, square);
  return stack.includes(state.selected) ? state.selected : (stack.at(-1) ?? -1);
}

/**
 * Selects the next piece down in a square's stack.
 * @param {Square} square
 */
export function selectNextAt(square) {
  const stack = piecesAt(state.position, square);
  update({ selected: stack.at(Math.max(stack.indexOf(state.selected), 0) - 1) ?? -1 });
}

/**
 * @param {Square} square
 * @param {string} kind
 * @returns {boolean} whether there was room for it
 */
export function addPiece(square, kind) {
  const { position, setup } = state;
  if (!setup || !isOpen(position, square)) return false;
  if (position.pieces.length >= setup.limits.pieces) {
    update({ notice: `The page takes up to ${count(setup.limits.pieces, "piece")}.` });
    return false;
  }
  edit(withPiece(position, square, kind), { selected: position.pieces.length });
  return true;
}

/** @param {Partial<Piece>} change */
export function changeSelected(change) {
  if (state.selected >= 0) edit(withChange(state.position, state.selected, change));
}

/** @param {Square} square */
export function moveSelected(square) {
  const piece = state.position.pieces[state.selected];
  if (piece && isOpen(state.position, square) && !same(piece.at, square)) changeSelected({ at: square });
}

/** @param {number} index */
export function removePiece(index) {
  if (index >= 0) edit(withoutPiece(state.position, index), { selected: -1 });
}

/**
 * Removes one piece from a square, or else its wall.
 * @param {Square} square
 */
export function erase(square) {
  if (isWall(state.position, square)) paint([square], false);
  else removePiece(pieceAt(square));
}

/**
 * @param {Square[]} squares
 * @param {boolean} wall
 */
export function paint(squares, wall) {
  edit(withWalls(state.position, squares, wall));
}

/**
 * @param {number} width
 * @param {number} height
 */
export function resize(width, height) {
  const { position, setup } = state;
  if (!setup || (width === position.width && height === position.height)) return;
  if (width * height > setup.limits.squares) {
    return update({ notice: `Not resized: the page takes up to ${number(setup.limits.squares)} squares.` });
  }
  const next = resized(position, width, height);
  const lost = position.pieces.length - next.pieces.length;
  edit(next, { selected: -1, notice: lost ? `${count(lost, "piece")} fell off the board. Undo takes that back.` : "" });
}

/**
 * Shows the plan for meeting on a square; null, or the same square again, returns to the best.
 * @param {Square | null} square
 */
export function choose(square) {
  const { position, best, chosen } = state;
  if (square && !isOpen(position, square)) return;
  if (square && position.meetAt?.length && !position.meetAt.some((allowed) => same(allowed, square))) {
    return update({ notice: `This problem does not allow meeting on ${squareName(position, square)}.` });
  }
  const back = same(square, chosen) || (best?.position === position && same(square, best.meet));
  update({ chosen: back ? null : square, alternative: null, clock: 0, playing: false });
}
