// Draws the pieces: as glyphs where there is room, and as dots where there is not.

import { centreOf, clamp } from "./camera.js";
import { glyphPaths } from "./glyphs.js";
import { piecesOf } from "./position.js";
import { isPlace } from "./world.js";

/** @import {Frame} from "./draw.js" */
/** @import {Point} from "./camera.js" */
/** @import {Piece, Square} from "./position.js" */

/** Past so many stacks in view, glyphs would take longer than a frame. */
const mostGlyphs = 1000;
/** More names than this would hide the map. */
const mostNames = 80;

/** @type {(scale: number, pieces: number) => number} */
export const pieceSize = (scale, pieces) => Math.max(scale * 0.8, pieces <= 32 ? 20 : pieces <= 1000 ? 7 : 1.5);

/**
 * @param {Frame} frame
 * @param {Square[]} places where each piece is, perhaps between squares
 * @param {number} selected the piece to put on top of its stack
 */
export function drawPieces(frame, places, selected) {
  const { view, position, left, top, right, bottom } = frame;
  const pieces = piecesOf(position);
  /** @type {Map<number, {at: Square, piece: Piece, count: number, weight: number}>} */
  const stacks = new Map();
  /** @type {{at: Square, piece: Piece} | undefined} */
  let passenger;
  const key = (/** @type {Square} */ [x, y]) => Math.round(y * 64) * 2 ** 26 + Math.round(x * 64);
  places.forEach((at, i) => {
    if (at[0] < left - 1 || at[0] > right || at[1] < top - 1 || at[1] > bottom) return;
    const piece = pieces[i];
    if (piece.passenger) {
      passenger = { at, piece };
      return;
    }
    const below = stacks.get(key(at));
    const covered = below && below.piece === pieces[selected];
    stacks.set(key(at), { at, piece: covered ? below.piece : piece, count: (below?.count ?? 0) + 1, weight: (below?.weight ?? 0) + (piece.weight ?? 1) });
  });

  const size = pieceSize(view.scale, places.length);
  const heaviestFirst = [...stacks.values()].sort((a, b) => b.weight - a.weight);
  const widest = places.length <= 200 ? 24 : Math.min(2 * size, 24);
  const weighted = pieces.some((piece) => piece.weight !== undefined);
  for (const { at, piece, count, weight } of heaviestFirst) {
    // On a map of a real place a walker is a dot, whose area is its weight.
    if (isPlace(position) && piece.kind === "king") {
      const share = weighted ? Math.sqrt(weight / (heaviestFirst[0].weight || 1)) : 0.6;
      drawDot(frame, piece, centreOf(view, at), Math.max(widest * share, widest / 4));
    } else if (size >= 14 && stacks.size <= mostGlyphs) drawPiece(frame, piece, centreOf(view, at), size, count);
    else drawDot(frame, piece, centreOf(view, at), Math.min(size, 12));
  }
  if (passenger) {
    // In company the passenger sits small, on the others' backs.
    const [x, y] = centreOf(view, passenger.at);
    if (stacks.has(key(passenger.at))) drawPiece(frame, passenger.piece, [x + size * 0.3, y - size * 0.24], size * 0.62, 1);
    else drawPiece(frame, passenger.piece, [x, y], Math.max(size, 20), 1);
  }
}

/**
 * Writes names under their places, or else over them: the heaviest first, and none on another or on a site.
 * @type {(frame: Frame, places: {at: Square, name?: string, weight?: number}[], sites: Square[]) => void}
 */
export function drawNames({ pen, view, theme, position, width, left, top, right, bottom }, places, sites) {
  const named = places.filter(({ name, at: [x, y] }) => name && x >= left && x < right && y >= top && y < bottom);
  const below = isPlace(position) ? 13 : pieceSize(view.scale, position.pieces.length) / 2 + 1;
  Object.assign(pen, { font: `600 11px ${theme.font}`, textAlign: "center", textBaseline: "top", lineJoin: "round", lineWidth: 3 });
  Object.assign(pen, { fillStyle: theme.ink, strokeStyle: theme.surface });
  const written = sites.map((site) => centreOf(view, site)).flatMap(([x, y]) => [y - 11, y - 1].map((edge) => ({ x, y: edge, half: 11 })));
  for (const { at, name = "" } of named.sort((a, b) => (b.weight ?? 1) - (a.weight ?? 1)).slice(0, mostNames)) {
    const text = name.length > 24 ? `${name.slice(0, 23)}…` : name;
    const [centre, half] = [centreOf(view, at), pen.measureText(text).width / 2 + 2];
    const x = clamp(centre[0], half, width - half);
    const isFree = (/** @type {number} */ y) => !written.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 13);
    const y = [centre[1] + below, centre[1] - below - 12].find(isFree);
    if (y === undefined) continue;
    written.push({ x, y, half });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

/** @type {(frame: Frame, piece: Piece, centre: Point, size: number) => void} */
function drawDot({ pen, theme }, piece, [x, y], size) {
  pen.fillStyle = theme.route;
  if (size < 5) return pen.fillRect(x - size / 2, y - size / 2, size, size);
  pen.beginPath();
  pen.arc(x, y, size / 2 - 0.5, 0, 2 * Math.PI);
  pen.fillStyle = piece.passenger ? theme.passenger : theme.piece;
  pen.strokeStyle = theme.outline;
  pen.lineWidth = 1;
  pen.fill();
  pen.stroke();
}

/** @type {(frame: Frame, piece: Piece, centre: Point, size: number, count: number) => void} */
function drawPiece(frame, piece, [x, y], size, count) {
  const { pen, theme } = frame;
  const paths = glyphPaths(piece.kind);
  if (!paths) return drawDot(frame, piece, [x, y], size * 0.6);
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 100, size / 100);
  pen.lineJoin = pen.lineCap = "round";
  pen.lineWidth = Math.max(3.5, 110 / size);
  pen.fillStyle = piece.passenger ? theme.passenger : theme.piece;
  pen.strokeStyle = theme.outline;
  pen.fill(paths.outline);
  pen.stroke(paths.outline);
  pen.stroke(paths.detail);
  if (paths.letter) {
    pen.fillStyle = theme.outline;
    pen.font = `700 40px ${theme.font}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(paths.letter, 50, 46);
  }
  pen.restore();
  if (piece.speed !== 1) drawBadge(frame, `×${piece.speed}`, [x - size * 0.33, y + size * 0.4], size, theme.outline);
  if (count > 1) drawBadge(frame, String(count), [x + size * 0.38, y + size * 0.4], size, theme.badge);
}

/** @type {(frame: Frame, text: string, centre: Point, pieceSize: number, colour: string) => void} */
export function drawBadge({ pen, theme }, text, [x, y], size, colour) {
  const height = Math.min(Math.max(size * 0.32, 11), 20);
  pen.font = `600 ${height * 0.68}px ${theme.font}`;
  const width = Math.max(height, pen.measureText(text).width + height * 0.45);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  pen.fillStyle = colour;
  pen.fill();
  pen.fillStyle = theme.piece;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y + 0.5);
}
