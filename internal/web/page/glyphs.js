// The pieces' pictures, which the server shares with its SVG and PNG files.

import { askKind } from "./server.js";
import { state, update } from "./state.js";

/** @import {Glyph} from "./server.js" */

/** @type {Map<string, number>} the attempt in which each kind was last asked for */
const asked = new Map();
/** @type {WeakMap<Glyph, {outline: Path2D, detail: Path2D, letter?: string}>} */
const parsed = new WeakMap();

/**
 * A kind's glyph. One not seen before is fetched, and is missing until then.
 * @param {string} kind
 * @returns {Glyph | undefined}
 */
function glyphOf(kind) {
  const glyph = state.setup?.glyphs[kind];
  if (!glyph && asked.get(kind) !== state.attempt) {
    asked.set(kind, state.attempt);
    askKind(kind).then(
      (reply) => update({ setup: state.setup && { ...state.setup, glyphs: { ...state.setup.glyphs, [kind]: reply.glyph } } }),
      () => {}, // the piece stays a dot until the next attempt
    );
  }
  return glyph;
}

/** @param {string} kind */
export function glyphPaths(kind) {
  const glyph = glyphOf(kind);
  if (glyph && !parsed.has(glyph)) parsed.set(glyph, { ...glyph, outline: new Path2D(glyph.outline), detail: new Path2D(glyph.detail) });
  return glyph && parsed.get(glyph);
}

/**
 * @param {string} kind
 * @param {boolean} passenger
 */
export function glyphIcon(kind, passenger = false) {
  const namespace = "http://www.w3.org/2000/svg";
  const icon = document.createElementNS(namespace, "svg");
  icon.setAttribute("viewBox", "0 0 100 100");
  icon.classList.add("glyph");
  icon.classList.toggle("passenger", passenger);
  const { outline = "", detail = "", letter = "" } = glyphOf(kind) ?? {};
  for (const path of [outline, detail]) icon.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  const text = icon.appendChild(document.createElementNS(namespace, "text"));
  text.textContent = letter;
  icon.ariaHidden = "true";
  return icon;
}
