// Draws the squares: floor, walls, heat, costs and coordinates. The work in a
// frame is bounded by the pixels in view, however large the board.

import { boardSize, centreOf, clamp, gutter } from "./camera.js";
import { tilingOf } from "./geometry.js";
import { isHex, isMap, isWall } from "./position.js";
import { memo } from "./state.js";
import { heatColour, mix, siteColour, terrainColours } from "./theme.js";
import { columnName } from "./words.js";
import { lengthName, squareWidth } from "./world.js";

/** @import {Square} from "./position.js" */
/** @import {Frame} from "./draw.js" */
/** @import {Heat} from "./server.js" */
/** @import {RGB, Theme} from "./theme.js" */

const shades = 256;
const raster = new OffscreenCanvas(1, 1);

/** @type {(colour: RGB) => number} */
const pixel = (colour) => new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];

/** @type {(heat: Heat, cost: number) => number} */
const level = ({ least, most }, cost) => (cost - least) / (most - least || 1);

/** @type {(value: number) => Uint8Array} */
const channels = (value) => new Uint8Array(Uint32Array.of(value).buffer);

/**
 * Lays each site's colour over its catchment, and lets the terrain show through.
 * @type {(colours: Uint32Array, catchments: Float64Array) => void}
 */
function tint(colours, catchments) {
  /** @type {Map<number, number>} */
  const mixed = new Map();
  catchments.forEach((site, i) => {
    if (site < 0) return;
    const key = site * 2 ** 32 + colours[i];
    if (!mixed.has(key)) mixed.set(key, pixel(mix(/** @type {RGB} */ ([...channels(colours[i])].slice(0, 3)), siteColour(site), 0.35)));
    colours[i] = mixed.get(key) ?? 0;
  });
}

/** @type {(theme: Theme, squares: number, rows: string[] | undefined, terrains: Map<string, RGB>, heat: Heat | null, coloured: boolean) => Uint32Array} */
const squareColours = memo((theme, squares, rows, terrains, heat, coloured) => {
  const bySymbol = new Uint32Array(2 ** 16).fill(pixel(theme.floor));
  for (const [symbol, colour] of terrains) bySymbol[symbol.charCodeAt(0)] = pixel(colour);
  const colours = new Uint32Array(squares).fill(pixel(theme.floor));
  rows?.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) colours[y * row.length + x] = bySymbol[row.charCodeAt(x)];
  });
  if (heat && coloured) {
    const ramp = Uint32Array.from({ length: shades }, (_, i) => pixel(heatColour(theme, i / (shades - 1))));
    for (let i = 0; i < squares; i++) {
      if (heat.values[i] >= 0) colours[i] = ramp[Math.round(level(heat, heat.values[i]) * (shades - 1))];
    }
  } else if (heat?.catchments) tint(colours, heat.catchments);
  return colours;
});

/**
 * Adds the edge of a square or a hex to the pen's path.
 * @type {(frame: Frame, square: Square, size: number) => void}
 */
export function trace({ pen, view, position }, square, size) {
  const [x, y] = centreOf(view, square);
  tilingOf(position).corners.forEach(([dx, dy], i) => pen[i ? "lineTo" : "moveTo"](x + dx * size, y + dy * size));
  pen.closePath();
}

/**
 * @param {Frame} frame
 * @param {Heat | null} heat
 * @param {boolean} coloured whether the heat shows as colour too, or only in figures
 */
export function drawTerrain(frame, heat, coloured) {
  const { view, theme, position } = frame;
  const terrains = terrainColours(theme, position.costs, position.legend);
  const colours = squareColours(theme, position.width * position.height, position.rows, terrains, heat, coloured);
  if (isHex(position) && view.scale >= 9) drawHexes(frame, colours);
  else drawRaster(frame, colours);
  if (heat) drawCosts(frame, heat, colours);
  else if (view.scale >= 20 && !isMap(position)) drawChequers(frame);
}

/** @type {(frame: Frame, colours: Uint32Array) => void} */
function drawHexes(frame, colours) {
  const { pen, view, position, left, top, right, bottom } = frame;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      pen.beginPath();
      trace(frame, [x, y], view.scale - Math.min(view.scale / 20, 1));
      pen.fillStyle = `rgb(${channels(colours[y * position.width + x]).slice(0, 3)})`;
      pen.fill();
    }
  }
}

/**
 * Draws a pixel a square, and stretches that. Hexes too small to have a shape are drawn so too.
 * @type {(frame: Frame, colours: Uint32Array) => void}
 */
function drawRaster({ pen, view, theme, position, left, top, right, bottom }, colours) {
  const stride = Math.max(Math.floor(1 / (view.scale * devicePixelRatio)), 1);
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = top, i = 0; y < bottom; y += stride) {
    for (let x = left; x < right; x += stride) pixels[i++] = colours[y * position.width + x];
  }
  raster.width = image.width;
  raster.height = image.height;
  raster.getContext("2d")?.putImageData(image, 0, 0);

  const [across, down] = [(boardSize()[0] / position.width) * view.scale, (boardSize()[1] / position.height) * view.scale];
  const [x, y] = [view.x + left * across, view.y + top * down];
  const [width, height] = [(right - left) * across, (bottom - top) * down];
  pen.imageSmoothingEnabled = view.scale < 2;
  pen.drawImage(raster, x, y, width, height);

  if (view.scale >= 10) {
    pen.fillStyle = theme.surface;
    pen.globalAlpha = 0.55;
    for (let i = 1; i < right - left; i++) pen.fillRect(Math.round(x + i * view.scale), y, 1, height);
    for (let i = 1; i < bottom - top; i++) pen.fillRect(x, Math.round(y + i * view.scale), width, 1);
    pen.globalAlpha = 1;
  }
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

/** @type {(frame: Frame, heat: Heat, colours: Uint32Array) => void} */
function drawCosts({ pen, view, theme, position, left, top, right, bottom }, heat, colours) {
  const size = clamp(view.scale * 0.17, 9, 13);
  if (view.scale < Math.max(32, size * 0.7 * Math.max(String(heat.least).length, String(heat.most).length) + 8)) return;
  pen.font = `500 ${size}px ${theme.font}`;
  pen.textAlign = isHex(position) ? "center" : "left";
  const [dx, dy] = isHex(position) ? [0, -0.4 * view.scale] : [2 - 0.42 * view.scale, 2 - 0.42 * view.scale];
  pen.textBaseline = "top";
  const occupied = new Set(position.pieces.map(({ at }) => at[1] * position.width + at[0]));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const cost = heat.values[y * position.width + x];
      if (cost < 0 || occupied.has(y * position.width + x)) continue;
      const [red, green, blue] = channels(colours[y * position.width + x]);
      pen.fillStyle = 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "#000000a8" : "#ffffffc0";
      const centre = centreOf(view, [x, y]);
      pen.fillText(String(cost), centre[0] + dx, centre[1] + dy);
    }
  }
}

/**
 * The least of 1, 2, 5, 10, 20… or of their tenths that is no less than a number.
 * @param {number} least
 */
function roundedUp(least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((n) => n * decade >= least) ?? 10);
}

/** @type {(pixels: number, scale: number) => number} */
const labelStride = (pixels, scale) => roundedUp(Math.max(pixels / scale, 1));

/**
 * Draws a round length in the bottom left corner of what is in view, on a map of a real place.
 * @param {Frame} frame
 */
export function drawScaleBar({ pen, view, theme, position, height, top, bottom }) {
  const across = squareWidth(position, (top + bottom) >> 1);
  if (!across) return;
  const length = roundedUp((40 * across) / view.scale);
  const [pixels, name] = [(length / across) * view.scale, lengthName(position, length)];
  const [x, y] = [Math.max(view.x, gutter) + 6, Math.min(view.y + boardSize()[1] * view.scale, height - gutter + 6) - 26];
  pen.font = `11px ${theme.font}`;
  pen.fillStyle = `${theme.surface}d8`;
  pen.fillRect(x, y, pixels + pen.measureText(name).width + 18, 20);
  pen.fillStyle = theme.ink;
  pen.fillRect(x + 6, y + 9, pixels, 3);
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.fillText(name, x + pixels + 12, y + 11);
}

/**
 * Labels the board's left and bottom edges, or the view's where the board runs past them.
 * @param {Frame} frame
 */
export function drawCoordinates({ pen, view, theme, position, width, height, left, top, right, bottom }) {
  const edgeX = Math.max(view.x, gutter);
  const foot = view.y + boardSize()[1] * view.scale;
  const edgeY = Math.min(foot, height - gutter + 6);
  pen.fillStyle = theme.surface;
  if (view.x < edgeX) pen.fillRect(0, 0, edgeX, height);
  if (foot > edgeY + 1) pen.fillRect(0, edgeY, width, height);
  pen.fillStyle = theme.muted;
  pen.font = `11px ${theme.font}`;
  pen.textBaseline = "middle";

  pen.textAlign = "center";
  const columns = labelStride(position.width > 26 ? 30 : isMap(position) ? 22 : 10, view.scale);
  for (let x = Math.ceil(left / columns) * columns; x < right; x += columns) {
    const at = centreOf(view, [x, position.height - 1])[0];
    if (at >= edgeX) pen.fillText(isMap(position) ? String(x) : columnName(x), at, edgeY + 11);
  }
  pen.textAlign = "right";
  const ranks = labelStride(position.height > 32 ? 24 : 12, view.scale);
  const label = (/** @type {number} */ y) => (isMap(position) ? y : position.height - y);
  for (let y = top; y < bottom; y++) {
    if (label(y) % ranks !== 0) continue;
    const at = centreOf(view, [0, y])[1];
    if (at <= edgeY) pen.fillText(String(label(y)), edgeX - 5, at, edgeX - 6);
  }
}
