// What the user can do to the position, whether by pointer, key or control.

import { isMap, isOpen, isWall, piecesAt, resized, same, sameGrid, toJSON, withChange, withPiece, withoutPiece } from "./position.js";
import { retry } from "./solver.js";
import { state, update } from "./state.js";
import { painted, withTerrain } from "./terrain.js";
import { count, number, squareName } from "./words.js";

/** @import {Piece, Position, Square} from "./position.js" */

const undoDepth = 200;

/** @param {Position} position */
const undoStep = (position) => ({ past: [...state.past, position].slice(-undoDepth), future: [] });

/** Makes the edits from here to endGesture a single step to undo. */
export function beginGesture() {
  endGesture();
  update({ gestureStart: state.position });
}

/** Ends a drag, or puts down the piece that the keyboard holds. One that changed nothing is no step. */
export function endGesture() {
  const { gestureStart, position } = state;
  const changed = gestureStart && gestureStart !== position && toJSON(gestureStart) !== toJSON(position);
  update({ gestureStart: null, holding: false, ...(changed && undoStep(gestureStart)) });
}

/** Takes back the edits of the gesture in progress. */
export function cancelGesture() {
  const { gestureStart, position } = state;
  if (gestureStart && gestureStart !== position) show(gestureStart, { selected: -1 });
  endGesture();
}

/**
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
function show(position, also) {
  const view = sameGrid(position, state.position) ? {} : { camera: null, cursor: null };
  update({ position, chosen: null, alternative: null, clock: 0, playing: false, notice: "", ...view, ...also });
}

/**
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
export function edit(position, also = {}) {
  if (position === state.position) return;
  show(position, { ...(state.opened && !state.gestureStart && undoStep(state.position)), ...also });
}

/**
 * Puts another problem on the board, with the controls that it needs.
 * @param {Position} position
 * @param {string} notice
 */
export function replace(position, notice = "") {
  const { turns, objective, pieces } = position;
  const more = isMap(position) || Boolean(turns) || objective.includes(",") || pieces.some(({ weight = 1 }) => weight > 1);
  endGesture();
  edit(position, { opened: true, best: null, costs: null, selected: -1, camera: null, notice });
  showMore(more);
}

/**
 * Shows or hides the further controls. Nothing that they set outside the position stays in force unseen.
 * @param {boolean} more
 */
export function showMore(more) {
  update({ more });
  if (!more && state.shortlist.best > 1) update({ shortlist: { best: 1, apart: 1 } });
  if (!more && state.tool === "paint") update({ tool: "move" });
}

export function undo() {
  endGesture();
  const { past, position, future } = state;
  const previous = past.at(-1);
  if (previous) show(previous, { past: past.slice(0, -1), future: [...future, position], selected: -1 });
}

export function redo() {
  endGesture();
  const { past, position, future } = state;
  const next = future.at(-1);
  if (next) show(next, { past: [...past, position], future: future.slice(0, -1), selected: -1 });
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
 * Removes one piece from a square, or else its wall or other terrain.
 * @param {Square} square
 */
export function erase(square) {
  if (pieceAt(square) >= 0) removePiece(pieceAt(square));
  else edit(painted(state.position, [square], "."));
}

/**
 * Builds walls, or clears them and leaves other terrain alone.
 * @param {Square[]} squares
 * @param {boolean} wall
 */
export function setWalls(squares, wall) {
  const { position } = state;
  edit(painted(position, squares.filter((square) => isWall(position, square) !== wall), wall ? "#" : "."));
}

/**
 * Lays the paint tool's terrain, which joins the cost table on its first use.
 * @param {Square[]} squares
 */
export function paint(squares) {
  if (!state.paint) return;
  const [priced, symbol] = withTerrain(state.position, state.paint);
  const next = painted(priced, squares, symbol);
  if (next !== priced) edit(next);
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
  if (best?.retry) retry();
  const back = same(square, chosen) || (best?.position === position && same(square, best.meet));
  update({ chosen: back ? null : square, alternative: null, clock: 0, playing: false });
}
