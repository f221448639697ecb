// Which part of the board is in view.

import { find } from "./dom.js";
import { tilingOf } from "./geometry.js";
import { state, update } from "./state.js";

/** @import {Square} from "./position.js" */

/** @typedef {{scale: number, x: number, y: number}} Camera a square's size and the board's top left corner, in CSS pixels */
/** @typedef {[x: number, y: number]} Point in CSS pixels from the top left of the canvas */

export const canvas = find("board", HTMLCanvasElement);

/** Room for the coordinates. */
export const gutter = 26;
const largestSquare = 110;

export const boardSize = () => tilingOf(state.position).size(state.position.width, state.position.height);

/** @returns {Camera} */
function fitted() {
  const [width, height] = boardSize();
  const room = Math.min((canvas.clientWidth - 2 * gutter) / width, (canvas.clientHeight - 1.5 * gutter) / height);
  const scale = Math.max(Math.min(room > 8 ? Math.floor(room) : room, largestSquare), 1e-4);
  const x = Math.round((canvas.clientWidth - width * scale) / 2);
  return { scale, x, y: Math.round((canvas.clientHeight - gutter / 2 - height * scale) / 2) };
}

export const camera = () => state.camera ?? fitted();

/** @type {(view: Camera, square: Square) => Point} */
export function centreOf({ scale, x, y }, square) {
  const centre = tilingOf(state.position).centre(square);
  return [x + centre[0] * scale, y + centre[1] * scale];
}

/** @type {(view: Camera, point: Point) => Square} */
export const squareAt = ({ scale, x, y }, point) => tilingOf(state.position).squareAt([(point[0] - x) / scale, (point[1] - y) / scale]);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Moves the camera, but never so far that the board leaves the middle of the view.
 * @param {Camera} view
 */
function lookAt({ scale, x, y }) {
  const [midX, midY] = middle();
  const [width, height] = boardSize();
  update({ camera: { scale, x: clamp(x, midX - width * scale, midX), y: clamp(y, midY - height * scale, midY) } });
}

/** @returns {Point} */
const middle = () => [canvas.clientWidth / 2, canvas.clientHeight / 2];

/** @type {(dx: number, dy: number) => void} */
export function pan(dx, dy) {
  if (state.camera) lookAt({ ...state.camera, x: state.camera.x + dx, y: state.camera.y + dy });
}

/**
 * @param {number} factor
 * @param {Point} about the point that stays put
 */
export function zoom(factor, [px, py] = middle()) {
  const old = camera();
  const scale = Math.min(old.scale * factor, largestSquare);
  if (scale <= fitted().scale) return update({ camera: null });
  lookAt({ scale, x: px - ((px - old.x) * scale) / old.scale, y: py - ((py - old.y) * scale) / old.scale });
}

/**
 * Pans just far enough to bring a square into view.
 * @param {Square} square
 */
export function reveal(square) {
  const view = camera();
  const [x, y] = centreOf(view, square);
  const edge = gutter + view.scale / 2;
  pan(clamp(x, edge, canvas.clientWidth - edge) - x, clamp(y, edge, canvas.clientHeight - edge) - y);
}
