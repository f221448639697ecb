// Mouse, pen and touch on the board.

import { addPiece, beginGesture, cancelGesture, choose, endGesture, erase, moveSelected, paint, pieceAt, removePiece, selectNextAt, setWalls, switchSite } from "./actions.js";
import { camera, canvas, centreOf, pan, squareAt, zoom } from "./camera.js";
import { pieceSize } from "./draw-pieces.js";
import { siteRadius } from "./draw-sites.js";
import { drawn } from "./draw.js";
import { playedPlaces } from "./player.js";
import { contains, isOpen, isWall, rowsAddedAbove, same, sameGrid } from "./position.js";
import { state, update } from "./state.js";

/** @import {Point} from "./camera.js" */
/** @import {Square} from "./position.js" */

/**
 * What a press goes on to do. It ends in tap if it never moved, and in drop if it did.
 * @typedef {{drag?: (from: Point, to: Point) => void, tap?: () => void, drop?: (at: Point) => void}} Gesture
 */

/** A press that wanders fewer pixels than this is still a tap. */
const slack = 5;

/** @type {Map<number, Point>} */
const pressed = new Map();
/** @type {Gesture} */
let gesture = {};
let dragging = false;

/** @type {(event: MouseEvent) => Point} */
function pointOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @type {(point: Point) => Square} */
const under = (point) => squareAt(camera(), point);

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The square of the piece drawn at a point, which when zoomed out is larger than its
 * square, and during a plan is on its way; failing that, the square under the point.
 * @param {Point} point
 */
function aimedAt(point) {
  const view = camera();
  const { pieces } = state.position;
  let [nearest, reach] = [under(point), pieceSize(view.scale, pieces.length) / 2 + 2];
  for (const places of [playedPlaces() ?? [], pieces.map(({ at }) => at)]) {
    places.forEach((place, i) => {
      const gap = distance(centreOf(view, place), point);
      if (gap <= reach) [nearest, reach] = [pieces[i].at, gap];
    });
  }
  return nearest;
}

/**
 * The square of the existing site whose mark is at a point; failing that, the square under the point.
 * @param {Point} point
 */
const markAt = (point) => state.position.existing?.find(({ at }) => distance(centreOf(camera(), at), point) <= siteRadius)?.at ?? under(point);

/**
 * The squares of an unbroken stroke, less the first.
 * @type {(from: Point, to: Point) => Square[]}
 */
function stroke(from, to) {
  const steps = Math.ceil((2 * distance(from, to)) / camera().scale);
  const along = (/** @type {number} */ i) => under([from[0] + ((to[0] - from[0]) * i) / steps, from[1] + ((to[1] - from[1]) * i) / steps]);
  return Array.from({ length: steps }, (_, i) => along(i + 1)).filter((square, i) => !same(square, along(i)));
}

/** @type {Gesture} */
const panning = { drag: (from, to) => pan(to[0] - from[0], to[1] - from[1]) };

/** @type {Record<typeof state.tool, (point: Point) => Gesture>} */
const tools = {
  move(point) {
    const square = aimedAt(point);
    const piece = pieceAt(square);
    if (piece < 0) return { ...panning, tap: () => (contains(state.position, square) ? choose(square) : update({ selected: -1 })) };
    const again = piece === state.selected;
    update({ selected: piece });
    return {
      drag: (_, to) => moveSelected(under(to)),
      tap: () => again && selectNextAt(square),
      drop: (at) => contains(state.position, under(at)) || removePiece(state.selected),
    };
  },
  add(point) {
    const square = under(point); // now, as on a phone a new size moves the board before the finger lifts
    return { ...panning, tap: () => addPiece(square, state.brush) };
  },
  site(point) {
    const square = markAt(point);
    return { ...panning, tap: () => switchSite(square) };
  },
  wall(point) {
    const wall = !isWall(state.position, under(point));
    setWalls([under(point)], wall);
    return { drag: (from, to) => setWalls(stroke(from, to), wall) };
  },
  paint(point) {
    paint([under(point)]);
    return { drag: (from, to) => paint(stroke(from, to)) };
  },
  erase(point) {
    erase(aimedAt(point));
    return { drag: (from, to) => stroke(from, to).forEach(erase) };
  },
};

/**
 * A press may have just ended the typing of a size. It is meant for the board that the user saw, and cannot go on to drag.
 * @param {Point} point
 * @returns {Gesture}
 */
function gestureAt(point) {
  if (!drawn || sameGrid(drawn.position, state.position)) return tools[state.tool](point);
  const { view, position } = drawn;
  const [x, y] = squareAt(view, point);
  const { tap } = tools[state.tool](centreOf(camera(), [x, y + rowsAddedAbove(position, state.position.height)]));
  return { tap, drop: tap };
}

/** @param {Point} point */
function pointAt(point) {
  const cursor = contains(state.position, under(point)) ? under(point) : null;
  if (!state.holding && !same(cursor, state.cursor)) update({ cursor });
}

canvas.onpointerdown = (event) => {
  const point = pointOf(event);
  // A press that opens a menu may never be released.
  if (event.button > 1) return;
  if (event.isPrimary) pressed.clear();
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, point);
  dragging = pressed.size > 1;
  if (dragging) {
    cancelGesture(); // the first finger was the start of a pinch
    gesture = panning;
    return;
  }
  beginGesture();
  pointAt(point);
  gesture = event.button === 0 ? gestureAt(point) : panning;
};

canvas.onpointermove = (event) => {
  const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
  pointAt(to);
  if (from && event.buttons === 0) return letGo();
  if (!from || (!dragging && distance(from, to) < slack)) return;
  dragging = true;
  const pivot = [...pressed.values()].find((point) => point !== from);
  if (pivot) zoom(distance(pivot, to) / Math.max(distance(pivot, from), 1), pivot);
  else gesture.drag?.(from, to);
  pressed.set(event.pointerId, to);
};

canvas.onpointerup = (event) => {
  if (!pressed.delete(event.pointerId)) return;
  if (dragging) gesture.drop?.(pointOf(event));
  else gesture.tap?.();
  endGesture();
  // On a phone the selected piece's controls would cover the new answer.
  if (dragging && event.pointerType === "touch" && gesture.drop) update({ selected: -1 });
};

// A touch ends in a click, which would go to any control that has since appeared under the finger.
canvas.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  canvas.focus({ preventScroll: true });
});

/** Ends a press whose release went elsewhere, and keeps what it did. */
function letGo() {
  if (pressed.size > 0) endGesture();
  pressed.clear();
}

window.addEventListener("blur", letGo);
canvas.oncontextmenu = (event) => (/** @type {PointerEvent} */ (event).pointerType === "touch" ? event.preventDefault() : letGo());

canvas.onpointercancel = (event) => {
  if (pressed.delete(event.pointerId)) cancelGesture();
};

document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !state.gestureStart || state.holding) return;
    event.stopPropagation();
    pressed.clear();
    cancelGesture();
  },
  { capture: true },
);

canvas.onpointerleave = (event) => {
  if (event.pointerType === "mouse" && !state.holding) update({ cursor: null });
};

canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  },
  { passive: false },
);

/**
 * Lets a piece be dragged from a palette button onto the board.
 * @param {HTMLElement} source
 * @param {string} kind
 */
export function dragOnto(source, kind) {
  let placed = false;
  source.onpointerdown = (event) => {
    if (event.button !== 0 || event.ctrlKey) return; // which opens a menu
    source.setPointerCapture(event.pointerId);
    placed = false;
    beginGesture();
  };
  source.onpointermove = (event) => {
    const square = under(pointOf(event));
    if (!state.gestureStart || !source.hasPointerCapture(event.pointerId)) return;
    if (document.elementFromPoint(event.clientX, event.clientY) !== canvas) return;
    if (placed) moveSelected(square);
    else if (isOpen(state.position, square)) placed = addPiece(square, kind);
  };
  source.onlostpointercapture = endGesture;
  // The click that ends a drag is not a choice of tool.
  source.addEventListener("click", (event) => placed && event.detail > 0 && event.stopImmediatePropagation(), { capture: true });
}
