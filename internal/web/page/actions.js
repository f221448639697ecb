// What the user can do to the position, whether by pointer, key or control.

import { canStand, hasSites, isMap, isOpen, isWall, isWallTerrain, markedSquares, piecesAt, resized, same, sameGrid, toJSON, withChange, withPiece, withoutPiece } from "./position.js";
import { state, untouched, update } from "./state.js";
import { beneath, painted, withTerrain } from "./terrain.js";
import { count, number, pieceName, sentence, squareName } from "./words.js";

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
 * Names what would stand on a wall, which no problem file may have.
 * @param {Position} p
 */
function walledIn(p) {
  const piece = p.pieces.find((each) => !canStand(p, each));
  if (piece) return `the ${pieceName(piece)} on ${squareName(p, piece.at)}`;
  const square = markedSquares(p).find((each) => !isOpen(p, each));
  return square && `the marked square ${squareName(p, square)}`;
}

/**
 * Every change to the position in view comes through here.
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
export function edit(position, also = {}) {
  if (position === state.position) return;
  const stuck = walledIn(position);
  if (stuck) return update({ notice: `Not changed: ${stuck} would be on a wall.` });
  show(position, { ...(!state.gestureStart && undoStep(state.position)), ...also });
}

/**
 * Takes back the last edit, after which the Go code could not read the position. So nothing stays in view that could not be opened again.
 * @param {string} why
 */
export function takeBack(why) {
  const previous = state.past.at(-1);
  if (previous) show(previous, { past: state.past.slice(0, -1), selected: previous.pieces[state.selected] ? state.selected : -1, notice: `Not changed: ${sentence(why)}` });
}

/**
 * Puts another problem on the board, with the controls that it needs. Nothing is left of the last one but the steps to undo.
 * @param {Position} position
 * @param {Partial<typeof state>} also
 */
export function replace(position, also = {}) {
  const { turns, objective, pieces } = position;
  const more = isMap(position) || hasSites(position) || Boolean(turns) || objective.includes(",") || pieces.some(({ weight = 1 }) => weight !== 1);
  endGesture();
  show(position, { ...(state.opened && undoStep(state.position)), ...untouched, opened: true, more, ...also });
}

/**
 * Shows or hides the further controls. Nothing that they set outside the position stays in force unseen.
 * @param {boolean} more
 */
export function showMore(more) {
  update({ more });
  if (!more && (state.shortlist.best > 1 || state.shortlist.spread)) update({ shortlist: untouched.shortlist });
  if (!more && (state.tool === "paint" || state.tool === "site")) update({ tool: "move" });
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
  if (!setup || !canStand(position, { at: square, kind, speed: 1 })) return false;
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
  if (piece && canStand(state.position, { ...piece, at: square }) && !same(piece.at, square)) changeSelected({ at: square });
}

/** @param {number} index */
export function removePiece(index) {
  if (index >= 0) edit(withoutPiece(state.position, index), { selected: -1 });
}

/** @param {Square} square */
const hasSiteOn = (square) => state.position.existing?.some(({ at }) => same(at, square));

/**
 * Marks a square as a site that is there already, or removes the one that it has.
 * @param {Square} square
 */
export function switchSite(square) {
  const { position } = state;
  const others = position.existing?.filter(({ at }) => !same(at, square)) ?? [];
  if (isOpen(position, square)) edit({ ...position, existing: hasSiteOn(square) ? others : [...others, { at: square }] });
}

/**
 * Removes one piece from a square, or else its site, or else its terrain. A stroke that comes by again goes no deeper.
 * @param {Square} square
 */
export function erase(square) {
  if (pieceAt(square) >= 0) removePiece(pieceAt(square));
  else if (hasSiteOn(square)) switchSite(square);
  else edit(painted(state.position, [square], () => beneath(state.gestureStart ?? state.position, square)));
}

/**
 * Builds walls, or clears them and leaves other terrain alone.
 * @param {Square[]} squares
 * @param {boolean} wall
 */
export function setWalls(squares, wall) {
  const { position } = state;
  const cleared = (/** @type {Square} */ square) => (isWallTerrain(position, beneath(position, square)) ? "." : beneath(position, square));
  edit(painted(position, squares.filter((square) => isWall(position, square) !== wall), wall ? () => "#" : cleared));
}

/**
 * Lays the paint tool's terrain, which joins the cost table on its first use.
 * @param {Square[]} squares
 */
export function paint(squares) {
  if (!state.paint) return;
  const [priced, symbol] = withTerrain(state.position, state.paint);
  const next = painted(priced, squares, () => symbol);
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
  if (position.meetAt?.length && !next.meetAt?.length) {
    return update({ notice: "Not resized: no square on which meeting is allowed would be left. Press Allow all first." });
  }
  const [pieces, marks] = [position.pieces.length - next.pieces.length, markedSquares(position).length - markedSquares(next).length];
  const lost = [pieces && count(pieces, "piece"), marks && count(marks, "marked square")].filter(Boolean).join(" and ");
  edit(next, { selected: -1, notice: lost && `${lost} fell off the board. Undo takes that back.` });
}

/** Forgets the replies, and so asks for them again. */
export function retry() {
  update({ attempt: state.attempt + 1, best: null, costs: null, alternative: null });
}

/**
 * Shows the plan for meeting on a square; null, or the same square again, returns to the best.
 * @param {Square | null} square
 */
export function choose(square) {
  const { position, best, chosen } = state;
  if (square && (!isOpen(position, square) || hasSites(position))) return;
  if (square && position.meetAt?.length && !position.meetAt.some(({ at }) => same(at, square))) {
    return update({ notice: `This problem does not allow meeting on ${squareName(position, square)}.` });
  }
  if (best?.retry) retry();
  const back = same(square, chosen) || (best?.position === position && same(square, best.meet));
  update({ chosen: back ? null : square, alternative: null, clock: 0, playing: false });
}
