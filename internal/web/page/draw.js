// Draws the board from the state, whole, once a frame.

import { camera, canvas, centreOf, clamp, squareAt } from "./camera.js";
import { drawBadge, drawNames, drawPieces } from "./draw-pieces.js";
import { drawRoutes } from "./draw-routes.js";
import { drawSites } from "./draw-sites.js";
import { drawCoordinates, drawScaleBar, drawTerrain, trace } from "./draw-terrain.js";
import { playedPlaces } from "./player.js";
import { isHex, same } from "./position.js";
import { shownAnswer, shownChoice, shownHeat, shownTies, showsHeatColours, state, update } from "./state.js";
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

/** The board as the user sees it, which an edit outdates until the next frame. */
export let drawn = /** @type {Frame | null} */ (null);

new ResizeObserver(() => update()).observe(canvas);

/** @returns {Frame | null} */
function clearedFrame() {
  const pen = canvas.getContext("2d");
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!pen) return null;
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.fillStyle = currentTheme().surface;
  pen.fillRect(0, 0, width, height);

  const { position } = state;
  const view = camera();
  const [first, last] = [squareAt(view, [0, 0]), squareAt(view, [width, height])];
  // Hexes reach into the next row and column.
  const [left, top] = [clamp(first[0] - 1, 0, position.width - 1), clamp(first[1] - 1, 0, position.height - 1)];
  const [right, bottom] = [clamp(last[0] + 2, left + 1, position.width), clamp(last[1] + 2, top + 1, position.height)];
  return { pen, view, theme: currentTheme(), position, width, height, left, top, right, bottom };
}

/**
 * Outlines squares, at no less than a size that can be seen.
 * @param {Frame} frame
 * @param {Square[]} squares
 * @param {string} colour
 * @param {{weight?: number, least?: number, dash?: number[]}} style
 */
function outline(frame, squares, colour, { weight = 2, least = 14, dash = [] } = {}) {
  const { pen, view, position, left, top, right, bottom } = frame;
  const side = Math.max(view.scale - weight - 1, least);
  pen.beginPath();
  for (const [x, y] of squares) {
    if (x < left || x >= right || y < top || y >= bottom) continue;
    const centre = centreOf(view, [x, y]);
    if (isHex(position)) trace(frame, [x, y], side);
    else pen.roundRect(centre[0] - side / 2 + 0.5, centre[1] - side / 2 + 0.5, side, side, Math.min(side / 6, 5));
  }
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * Marks the best few squares, each with its rank.
 * @type {(frame: Frame, squares: Square[]) => void}
 */
function drawShortlist(frame, squares) {
  const { view, theme } = frame;
  const reach = Math.max(view.scale * 0.33, 11);
  outline(frame, squares, theme.meet);
  squares.forEach((square, i) => {
    const [x, y] = centreOf(view, square);
    drawBadge(frame, String(i + 1), [x + reach, y - reach], Math.max(view.scale, 48), theme.badge);
  });
}

export function drawBoard() {
  const frame = state.opened ? clearedFrame() : null;
  drawn = frame;
  if (!frame) return;
  const { pen, theme, view } = frame;
  const { position, selected, cursor, best, shortlist } = state;
  const [answer, heat, ties] = [shownAnswer(), shownHeat(), shownTies()];
  const starts = position.pieces.map((piece) => piece.at);
  const meet = shownChoice() ?? answer?.meet;
  const markMeeting = () => meet && outline(frame, [meet], theme.meet, { weight: clamp(view.scale * 0.06, 3, 4) });
  /**
   * On the meeting square, another mark goes round the meeting's.
   * @type {(square: Square, colour: string, weight: number, least: number) => void}
   */
  const mark = (square, colour, weight, least) =>
    outline(frame, [square], colour, { weight, least: same(square, meet) ? Math.max(view.scale, 18) + weight + 1 : least });

  drawTerrain(frame, heat, showsHeatColours());
  outline(frame, position.meetAt?.map(({ at }) => at) ?? [], theme.muted, { dash: [2, 3], least: 6 });
  if (ties.length <= mostTieMarks) outline(frame, ties, theme.meet, { weight: 1.5, least: 4, dash: [5, 4] });
  if (answer?.plan) drawRoutes(frame, answer.plan, selected);
  const crowded = view.scale < 16; // the pieces would hide the mark
  if (!crowded) markMeeting();
  if (answer?.position === position) outline(frame, answer.faults?.map((i) => starts[i]) ?? [], theme.danger, { weight: 4, least: 22 });
  if (selected >= 0) mark(starts[selected], theme.accent, state.holding ? 5 : 3, 22);

  const played = playedPlaces();
  pen.globalAlpha = played ? 0.25 : 1;
  drawPieces(frame, starts, selected);
  pen.globalAlpha = 1;
  const sites = (answer?.position === position && answer.sites) || position.existing?.map(({ at }) => ({ meet: at, existing: true })) || [];
  if (played) drawPieces(frame, played, selected);
  else drawNames(frame, position.pieces, sites.map((site) => site.meet));
  drawSites(frame, sites);

  if (best?.position === position && shortlist.best > 1) drawShortlist(frame, best.best?.map((each) => each.meet) ?? []);
  if (crowded) markMeeting();
  if (cursor) mark(cursor, theme.ink, 2, 10);
  drawCoordinates(frame);
  drawScaleBar(frame);
}
