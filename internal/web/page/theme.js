// The canvas takes its colours from the style sheet, in light and in dark.

import { isWallTerrain } from "./position.js";
import { memo, update } from "./state.js";

/** @import {CostTable, Legend} from "./position.js" */

/** @typedef {[red: number, green: number, blue: number]} RGB */

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => update());

/** @type {(hex: string) => RGB} */
const rgb = (hex) => [parseInt(hex.slice(1, 3), 16), parseInt(hex.slice(3, 5), 16), parseInt(hex.slice(5, 7), 16)];

/** @type {(from: RGB, to: RGB, share: number) => RGB} */
export const mix = (from, to, share) => /** @type {RGB} */ (from.map((c, i) => Math.round(c + (to[i] - c) * share)));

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
    rough: rgb(get("rough")),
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
  return mix(heat[stop], heat[stop + 1], along - stop);
}

const siteColours = ["#2a78d6", "#eb6834", "#1baf7a", "#c2459b", "#eda100", "#6a4fd0", "#00a5b8", "#e34948", "#7a9c1e", "#9a6b4a"].map(rgb);

/** @type {(site: number) => RGB} */
export const siteColour = (site) => siteColours[site % siteColours.length];

/**
 * A terrain's own colour, dimmed in the dark so that routes stand out on it.
 * @type {(theme: Theme, colour: string) => RGB}
 */
export const ownColour = (theme, colour) => mix(rgb(colour), theme.wall, theme.isDark ? 0.5 : 0);

/**
 * Each terrain's colour, by its symbol. Open ground aside, one without a colour of its own is the browner the more it costs.
 * Of several that were given one colour, the later ones are darker, and walls come last.
 * @type {(theme: Theme, costs?: CostTable, legend?: Legend) => Map<string, RGB>}
 */
export const terrainColours = memo((theme, costs, legend) => {
  const isWall = (/** @type {string} */ symbol) => isWallTerrain({ costs }, symbol);
  const symbols = [...new Set([".", "#", ...Object.keys(costs ?? {})])].sort((a, b) => Number(isWall(a)) - Number(isWall(b)));
  /** @type {Map<string, number>} */
  const uses = new Map();
  const weight = (/** @type {string} */ symbol) => Math.log(Object.values(costs?.[symbol] ?? {}).find((cost) => cost !== "wall") ?? 1);
  const weights = Object.keys(costs ?? {}).filter((symbol) => !isWall(symbol)).map(weight);
  const [least, most] = [Math.min(0, ...weights), Math.max(0, ...weights)];
  /** @type {(symbol: string) => RGB} */
  const colourOf = (symbol) => {
    const own = legend?.[symbol]?.colour;
    if (own) {
      const earlier = uses.get(own) ?? 0;
      uses.set(own, earlier + 1);
      return mix(ownColour(theme, own), [0, 0, 0], 1 - 0.7 ** earlier);
    }
    if (isWall(symbol)) return theme.wall;
    return symbol === "." ? theme.floor : mix(theme.floor, theme.rough, (weight(symbol) - least) / (most - least || 1));
  };
  return new Map(symbols.map((symbol) => [symbol, colourOf(symbol)]));
});
