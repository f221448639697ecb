// The canvas takes its colours from the style sheet, in light and in dark.

import { memo, update } from "./state.js";

/** @typedef {[red: number, green: number, blue: number]} RGB */

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => update());

/** @type {(hex: string) => RGB} */
const rgb = (hex) => [parseInt(hex.slice(1, 3), 16), parseInt(hex.slice(3, 5), 16), parseInt(hex.slice(5, 7), 16)];

const read = memo((/** @type {boolean} */ isDark) => {
  const style = getComputedStyle(document.documentElement);
  const get = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    isDark,
    font: style.fontFamily,
    surface: get("surface"),
    ink: get("ink"),
    muted: get("muted"),
    accent: get("accent"),
    danger: get("danger"),
    route: get("route"),
    ride: get("ride"),
    meet: get("meet"),
    piece: get("piece"),
    passenger: get("passenger"),
    outline: get("outline"),
    badge: get("badge"),
    floor: rgb(get("floor")),
    wall: rgb(get("wall")),
    heat: get("heat").split(/,\s*/).map(rgb),
  };
});

/** @typedef {ReturnType<typeof read>} Theme */

export const currentTheme = () => read(dark.matches);

/**
 * @param {Theme} theme
 * @param {number} level from 0, the cheapest square, to 1, the dearest
 * @returns {RGB}
 */
export function heatColour({ heat }, level) {
  const along = level * (heat.length - 1);
  const stop = Math.min(Math.floor(along), heat.length - 2);
  const mix = (/** @type {number} */ c) => Math.round(heat[stop][c] + (heat[stop + 1][c] - heat[stop][c]) * (along - stop));
  return [mix(0), mix(1), mix(2)];
}
