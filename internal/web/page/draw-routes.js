// Draws a plan's jumps as arrows, with the ride set apart.

import { centreOf, clamp } from "./camera.js";
import { memo } from "./state.js";

/** @import {Frame} from "./draw.js" */
/** @import {Square} from "./position.js" */
/** @import {Plan, Track} from "./server.js" */

/** @typedef {{from: Square, to: Square, endsMove: boolean}} Jump */

/** @type {(track: Track, firstMove?: number, lastMove?: number) => Jump[]} */
function jumpsOf({ from, moves }, firstMove = 0, lastMove = Infinity) {
  /** @type {Jump[]} */
  const jumps = [];
  moves.forEach((move, i) => {
    for (const to of move) {
      if (i >= firstMove && i < lastMove) jumps.push({ from, to, endsMove: to === move.at(-1) });
      from = to;
    }
  });
  return jumps;
}

// A crowd's routes soon merge, so drawing each jump once saves most of the work.
const distinctJumps = memo((/** @type {Plan} */ plan, /** @type {number} */ width) => {
  /** @type {Map<number, Jump>} */
  const jumps = new Map();
  const index = (/** @type {Square} */ [x, y]) => y * width + x;
  plan.tracks.forEach((track, piece) => {
    if (piece === plan.ride?.passenger) return;
    for (const jump of jumpsOf(track)) jumps.set(index(jump.from) * 2 ** 26 + index(jump.to), jump);
  });
  return [...jumps.values()];
});

/**
 * @param {Frame} frame
 * @param {Jump[]} jumps
 * @param {string} colour
 * @param {number} weight the line's width, as a multiple of the usual
 */
function drawJumps({ pen, view, left, top, right, bottom }, jumps, colour, weight) {
  const arrows = view.scale >= 16;
  // Lines no wider than a device pixel take the browser's quick path.
  const width = view.scale < 4 && jumps.length > 2000 ? 1 / devicePixelRatio : clamp(view.scale * 0.04, 1.2, 3) * weight;
  const head = 3 + width * 2.4;
  const heads = new Path2D();
  pen.beginPath();
  for (const { from, to, endsMove } of jumps) {
    if (Math.max(from[0], to[0]) < left || Math.min(from[0], to[0]) >= right) continue;
    if (Math.max(from[1], to[1]) < top || Math.min(from[1], to[1]) >= bottom) continue;
    const [x0, y0] = centreOf(view, from);
    const [x1, y1] = centreOf(view, to);
    pen.moveTo(x0, y0);
    if (!arrows || !endsMove) {
      pen.lineTo(x1, y1);
      // A dot for each landing within a move, or two jumps in line would look like a slide.
      if (arrows) {
        heads.moveTo(x1, y1);
        heads.arc(x1, y1, head * 0.4, 0, 2 * Math.PI);
      }
      continue;
    }
    const length = Math.hypot(x1 - x0, y1 - y0);
    const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
    const [baseX, baseY] = [x1 - dx * (head + view.scale * 0.1), y1 - dy * (head + view.scale * 0.1)];
    pen.lineTo(baseX, baseY);
    heads.moveTo(baseX + dx * head, baseY + dy * head);
    heads.lineTo(baseX - dy * head * 0.45, baseY + dx * head * 0.45);
    heads.lineTo(baseX + dy * head * 0.45, baseY - dx * head * 0.45);
  }
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
  pen.fill(heads);
}

/**
 * @param {Frame} frame
 * @param {Plan} plan
 * @param {number} selected the piece whose route stands out, or -1
 */
export function drawRoutes(frame, plan, selected) {
  const { pen, theme, view, position } = frame;
  const { ride, tracks } = plan;
  pen.globalAlpha = tracks[selected] ? 0.4 : 0.85;
  drawJumps(frame, distinctJumps(plan, position.width), theme.route, 1);
  pen.globalAlpha = 1;
  if (tracks[selected] && selected !== ride?.passenger) drawJumps(frame, jumpsOf(tracks[selected]), theme.route, 1.4);
  if (!ride) return;

  const dash = clamp(view.scale * 0.08, 3, 7);
  pen.setLineDash([dash, dash * 0.7]);
  drawJumps(frame, jumpsOf(tracks[ride.passenger], 0, ride.after), theme.ride, 1);
  pen.setLineDash([]);
  drawJumps(frame, jumpsOf(tracks[ride.passenger], ride.after), theme.ride, 1.7);
  pen.beginPath();
  pen.arc(...centreOf(view, ride.at), clamp(view.scale * 0.09, 3, 7), 0, 2 * Math.PI);
  pen.fill();
}
