// Draws the squares: floor, walls, heat, costs and coordinates. The work in a
// frame is bounded by the pixels in view, however large the board.

import { clamp, gutter } from "./camera.js";
import { isWall } from "./position.js";
import { memo } from "./state.js";
import { heatColour } from "./theme.js";
import { columnName } from "./words.js";

/** @import {Frame} from "./draw.js" */
/** @import {Heat} from "./server.js" */
/** @import {RGB, Theme} from "./theme.js" */

const shades = 256;
const raster = new OffscreenCanvas(1, 1);

/** @type {(colour: RGB) => number} */
const pixel = (colour) => new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];

/** @type {(heat: Heat, cost: number) => number} */
const level = ({ least, most }, cost) => (cost - least) / (most - least || 1);

/** @type {(theme: Theme, squares: number, rows: string[] | undefined, heat: Heat | null) => Uint32Array} */
const squareColours = memo((theme, squares, rows, heat) => {
  const colours = new Uint32Array(squares).fill(pixel(theme.floor));
  if (heat) {
    const ramp = Uint32Array.from({ length: shades }, (_, i) => pixel(heatColour(theme, i / (shades - 1))));
    for (let i = 0; i < squares; i++) {
      if (heat.values[i] >= 0) colours[i] = ramp[Math.round(level(heat, heat.values[i]) * (shades - 1))];
    }
  }
  const wall = pixel(theme.wall);
  rows?.forEach((row, y) => {
    for (let x = row.indexOf("#"); x >= 0; x = row.indexOf("#", x + 1)) colours[y * row.length + x] = wall;
  });
  return colours;
});

/**
 * @param {Frame} frame
 * @param {Heat | null} heat
 */
export function drawTerrain(frame, heat) {
  const { pen, view, theme, position, left, top, right, bottom } = frame;
  const colours = squareColours(theme, position.width * position.height, position.rows, heat);
  const stride = Math.max(Math.floor(1 / (view.scale * devicePixelRatio)), 1);
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = top, i = 0; y < bottom; y += stride) {
    for (let x = left; x < right; x += stride) pixels[i++] = colours[y * position.width + x];
  }
  raster.width = image.width;
  raster.height = image.height;
  raster.getContext("2d")?.putImageData(image, 0, 0);

  const [x, y] = [view.x + left * view.scale, view.y + top * view.scale];
  const [width, height] = [(right - left) * view.scale, (bottom - top) * view.scale];
  pen.imageSmoothingEnabled = view.scale < 2;
  pen.drawImage(raster, x, y, width, height);

  if (view.scale >= 10) {
    pen.fillStyle = theme.surface;
    pen.globalAlpha = 0.55;
    for (let i = 1; i < right - left; i++) pen.fillRect(Math.round(x + i * view.scale), y, 1, height);
    for (let i = 1; i < bottom - top; i++) pen.fillRect(x, Math.round(y + i * view.scale), width, 1);
    pen.globalAlpha = 1;
  }
  if (heat) drawCosts(frame, heat);
  else if (view.scale >= 20) drawChequers(frame);
}

/** @param {Frame} frame */
function drawChequers({ pen, view, position, left, top, right, bottom }) {
  pen.fillStyle = "#00000018";
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      if ((x + position.height - y) % 2 === 0 || isWall(position, [x, y])) continue;
      pen.fillRect(view.x + x * view.scale, view.y + y * view.scale, view.scale, view.scale);
    }
  }
}

/** @type {(frame: Frame, heat: Heat) => void} */
function drawCosts({ pen, view, theme, position, left, top, right, bottom }, heat) {
  const size = clamp(view.scale * 0.17, 9, 13);
  if (view.scale < Math.max(32, size * 0.7 * String(heat.most).length + 8)) return;
  pen.font = `500 ${size}px ${theme.font}`;
  pen.textAlign = "left";
  pen.textBaseline = "top";
  const occupied = new Set(position.pieces.map(({ at }) => at[1] * position.width + at[0]));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const cost = heat.values[y * position.width + x];
      if (cost < 0 || occupied.has(y * position.width + x)) continue;
      const [red, green, blue] = heatColour(theme, level(heat, cost));
      pen.fillStyle = 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "#000000a8" : "#ffffffc0";
      pen.fillText(String(cost), view.x + (x + 0.08) * view.scale + 2, view.y + (y + 0.08) * view.scale + 2);
    }
  }
}

/**
 * The least of 1, 2, 5, 10, 20… squares that spans so many pixels.
 * @type {(pixels: number, scale: number) => number}
 */
function labelStride(pixels, scale) {
  const squares = Math.max(pixels / scale, 1);
  const decade = 10 ** Math.floor(Math.log10(squares));
  return decade * ([1, 2, 5].find((n) => n * decade >= squares) ?? 10);
}

/**
 * Labels the board's left and bottom edges, or the view's where the board runs past them.
 * @param {Frame} frame
 */
export function drawCoordinates({ pen, view, theme, position, width, height, left, top, right, bottom }) {
  const edgeX = Math.max(view.x, gutter);
  const edgeY = Math.min(view.y + position.height * view.scale, height - gutter + 6);
  pen.fillStyle = theme.surface;
  pen.fillRect(0, 0, edgeX, height);
  pen.fillRect(0, edgeY, width, height);
  pen.fillStyle = theme.muted;
  pen.font = `11px ${theme.font}`;
  pen.textBaseline = "middle";

  pen.textAlign = "center";
  const columns = labelStride(position.width > 26 ? 30 : 10, view.scale);
  for (let x = Math.ceil(left / columns) * columns; x < right; x += columns) {
    const at = view.x + (x + 0.5) * view.scale;
    if (at >= edgeX) pen.fillText(columnName(x), at, edgeY + 11);
  }
  pen.textAlign = "right";
  const ranks = labelStride(position.height > 32 ? 24 : 12, view.scale);
  for (let rank = Math.floor((position.height - top) / ranks) * ranks; rank > position.height - bottom; rank -= ranks) {
    const at = view.y + (position.height - rank + 0.5) * view.scale;
    if (at <= edgeY) pen.fillText(String(rank), edgeX - 5, at, edgeX - 6);
  }
}
