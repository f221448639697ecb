// Everything the pointer does, by keys.

import { addPiece, beginGesture, cancelGesture, changeSelected, choose, endGesture, erase, moveSelected, paint, pieceAt, redo, removePiece, selectNextAt, setWalls, switchSite, undo } from "./actions.js";
import { camera, canvas, centreOf, clamp, reveal, zoom } from "./camera.js";
import { isTyping } from "./fields.js";
import { playOrPause, stepBack, stepForward } from "./player.js";
import { isWall } from "./position.js";
import { state, update } from "./state.js";

/** @import {Piece, Square} from "./position.js" */

/** @type {Record<string, Square>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const kinds = { n: "knight", k: "king", q: "queen", r: "rook", b: "bishop" };

/** @type {Record<string, (cursor: Square) => void>} */
const keys = {
  Enter: useTool,
  Delete: remove,
  Backspace: remove,
  Escape: () => (state.chosen ? choose(null) : update({ selected: -1, tool: "move" })),
  " ": playOrPause,
  "[": stepBack,
  "]": stepForward,
  "+": (cursor) => zoom(1.5, centreOf(camera(), cursor)),
  "=": (cursor) => keys["+"](cursor),
  "-": (cursor) => zoom(1 / 1.5, centreOf(camera(), cursor)),
  0: () => update({ camera: null }),
  c: selectNextAt,
  m: choose,
  s: switchSite,
  p: (cursor) => changeAt(cursor, (piece) => ({ passenger: !piece.passenger })),
  w: (cursor) => setWalls([cursor], !isWall(state.position, cursor)),
};
for (const [key, kind] of Object.entries(kinds)) keys[key] = (cursor) => addPiece(cursor, kind);
for (let speed = 1; speed <= 9; speed++) keys[speed] = (cursor) => changeAt(cursor, () => ({ speed }));

// A key that acts on a piece acts on the selected one, wherever the mouse may rest.

/** @param {Square} square */
function remove(square) {
  if (state.selected >= 0) removePiece(state.selected);
  else erase(square);
}

/** @type {(square: Square, change: (piece: Piece) => Partial<Piece>) => void} */
function changeAt(square, change) {
  if (state.selected < 0) update({ selected: pieceAt(square) });
  if (state.selected >= 0) changeSelected(change(state.position.pieces[state.selected]));
}

/** @param {Square} cursor */
function useTool(cursor) {
  if (state.tool === "add") addPiece(cursor, state.brush);
  else if (state.tool === "wall") keys.w(cursor);
  else if (state.tool === "paint") paint([cursor]);
  else if (state.tool === "site") switchSite(cursor);
  else if (state.tool === "erase") erase(cursor);
  else if (pieceAt(cursor) < 0) choose(cursor);
  else {
    beginGesture();
    update({ selected: pieceAt(cursor), holding: true });
  }
}

/** @returns {Square} */
function startingCursor() {
  const { position, selected, cursor } = state;
  return cursor ?? position.pieces[Math.max(selected, 0)]?.at ?? [0, position.height - 1];
}

/** @type {(direction: Square, squares: number) => void} */
function moveCursor([dx, dy], squares) {
  const [x, y] = startingCursor();
  /** @type {Square} */
  const cursor = [clamp(x + dx * squares, 0, state.position.width - 1), clamp(y + dy * squares, 0, state.position.height - 1)];
  if (state.holding) moveSelected(cursor);
  update({ cursor, ...(!state.holding && { selected: -1 }) });
  reveal(cursor);
}

/**
 * The name of a key. On a layout in another alphabet, a letter goes by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code }) {
  const place = /^Key([A-Z])$/.exec(code)?.[1];
  return key.length > 1 ? key : (place && key > "~" ? place : key).toLowerCase();
}

canvas.onfocus = () => {
  if (canvas.matches(":focus-visible")) update({ cursor: startingCursor() });
};

canvas.onblur = () => state.holding && endGesture();

canvas.onkeydown = (event) => {
  const key = keyOf(event);
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || !(key in arrows || key in keys)) return;
  event.preventDefault();
  if (key in arrows) return moveCursor(arrows[key], event.shiftKey ? 10 : 1);
  if (state.holding) {
    if (key === "Escape") cancelGesture();
    endGesture();
    if (key === "Enter" || key === "Escape") return;
  }
  const cursor = startingCursor();
  update({ cursor });
  keys[key](cursor);
};

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  // Text that does not count yet has the browser's own undo.
  if (isTyping() || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});
