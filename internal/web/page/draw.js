// Draws the board from the state, whole, once a frame.

import { camera, canvas, centreOf, clamp, squareAt } from "./camera.js";
import { drawPieces } from "./draw-pieces.js";
import { drawRoutes } from "./draw-routes.js";
import { drawCoordinates, drawTerrain } from "./draw-terrain.js";
import { placeOn } from "./player.js";
import { currentPlan, shownAnswer, shownHeat, state, update } from "./state.js";
import { currentTheme } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Position, Square} from "./position.js" */
/** @import {Theme} from "./theme.js" */

/**
 * What every layer needs. The squares in view run from left and top up to, but not including, right and bottom.
 * @typedef {{pen: CanvasRenderingContext2D, view: Camera, theme: Theme, position: Position,
 *   width: number, height: number, left: number, top: number, right: number, bottom: number}} Frame
 */

/** More ties than this are left to the heat map, where they have the brightest colour. */
const mostTieMarks = 2000;

new ResizeObserver(() => update()).observe(canvas);

/** @returns {Frame | null} */
function clearedFrame() {
  const pen = canvas.getContext("2d");
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!pen) return null;
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);

  const { position } = state;
  const view = camera();
  const [first, last] = [squareAt(view, [0, 0]), squareAt(view, [width, height])];
  const [left, top] = [clamp(first[0], 0, position.width - 1), clamp(first[1], 0, position.height - 1)];
  const [right, bottom] = [clamp(last[0] + 1, left + 1, position.width), clamp(last[1] + 1, top + 1, position.height)];
  return { pen, view, theme: currentTheme(), position, width, height, left, top, right, bottom };
}

/**
 * Outlines squares, at no less than a size that can be seen.
 * @param {Frame} frame
 * @param {Square[]} squares
 * @param {string} colour
 * @param {{weight?: number, least?: number, dash?: number[]}} style
 */
function outline({ pen, view, left, top, right, bottom }, squares, colour, { weight = 2, least = 14, dash = [] } = {}) {
  const side = Math.max(view.scale - weight - 1, least);
  pen.beginPath();
  for (const [x, y] of squares) {
    if (x < left || x >= right || y < top || y >= bottom) continue;
    const centre = centreOf(view, [x, y]);
    pen.roundRect(centre[0] - side / 2 + 0.5, centre[1] - side / 2 + 0.5, side, side, Math.min(side / 6, 5));
  }
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

export function drawBoard() {
  const frame = state.opened && clearedFrame();
  if (!frame) return;
  const { pen, theme, view } = frame;
  const { position, selected, cursor, chosen, clock } = state;
  const [answer, heat] = [shownAnswer(), shownHeat()];
  const starts = position.pieces.map((piece) => piece.at);

  drawTerrain(frame, heat);
  outline(frame, position.meetAt ?? [], theme.muted, { dash: [2, 3], least: 6 });
  if (heat && heat.ties.length <= mostTieMarks) outline(frame, heat.ties, theme.meet, { weight: 1.5, least: 4, dash: [5, 4] });
  if (answer?.plan) drawRoutes(frame, answer.plan, selected);
  const meet = chosen ?? answer?.meet;
  const markMeeting = () => meet && outline(frame, [meet], theme.meet, { weight: clamp(view.scale * 0.06, 3, 4) });
  const crowded = view.scale < 16; // the pieces would hide the mark
  if (!crowded) markMeeting();
  if (answer?.position === position) outline(frame, answer.faults?.map((i) => starts[i]) ?? [], theme.danger, { weight: 4, least: 22 });
  if (selected >= 0) outline(frame, [starts[selected]], theme.accent, { weight: state.holding ? 5 : 3, least: 22 });

  const plan = clock > 0 && currentPlan();
  pen.globalAlpha = plan ? 0.25 : 1;
  drawPieces(frame, starts, selected);
  pen.globalAlpha = 1;
  if (plan) drawPieces(frame, plan.tracks.map((track) => placeOn(track, clock)), selected);

  if (crowded) markMeeting();
  if (cursor) outline(frame, [cursor], theme.ink, { least: 10 });
  drawCoordinates(frame);
}
