// A table of costs to edit: a row a terrain, a column a class.

import { create, itemsOf } from "./dom.js";
import { field, showValue } from "./fields.js";
import { sameName, without } from "./terrain.js";
import { number, parseNumber } from "./words.js";

/** @import {CostTable, Prices} from "./position.js" */
/** @import {RGB} from "./theme.js" */

/**
 * @typedef {object} Table
 * @property {{key: string, name: string, colour?: RGB, note?: string}[]} rows
 * @property {CostTable} costs by the rows' keys
 * @property {string[]} classes beside the default
 * @property {(costs: CostTable) => void} change
 * @property {(name: string) => void} removeClass
 * @property {(why: string) => void} refuse
 * @property {boolean} [mayBeBlank] whether a terrain may go without a default
 */

/** A raster can have thousands of terrains. */
const mostRows = 100;

/** @type {WeakMap<Element, () => void>} what each box and button does, for the row and class that it now stands for */
const duties = new WeakMap();

/** @param {RGB} colour */
export function swatch(colour) {
  const patch = create("i", { className: "swatch" });
  patch.style.background = `rgb(${colour})`;
  return patch;
}

/** @type {(prices: Prices | undefined, name: string) => number | "wall" | undefined} */
const own = (prices = {}, name) => (Object.hasOwn(prices, name) ? prices[name] : undefined);

/** @type {(classes: string[], name: string) => boolean} */
export const hasClass = (classes, name) => ["default", ...classes].some((each) => sameName(each, name));

/** @type {(table: Table, key: string, name: string, typed: string) => void} */
function setCost({ costs, change, refuse, mayBeBlank }, key, name, typed) {
  const text = typed.trim().toLowerCase();
  if (!text && (mayBeBlank || name !== "default")) return change({ ...costs, [key]: without(costs[key], name) });
  /** @type {number | "wall"} */
  const cost = text === "wall" ? "wall" : parseNumber(text);
  if (cost !== "wall" && !(cost > 0 && cost < Infinity)) return refuse("A cost is a number above 0, such as 1.5, or the word wall.");
  /** @type {Prices} */
  const prices = { ...costs[key], [name]: cost };
  change({ ...costs, [key]: prices });
}

function emptyCell() {
  const box = Object.assign(document.createElement("input"), { type: "text", autocapitalize: "off", spellcheck: false });
  field(box, () => duties.get(box)?.());
  return create("td", {}, box);
}

/** @type {(table: Table, name: string) => HTMLElement} */
function heading({ removeClass }, name) {
  if (name === "default") return create("th", { scope: "col" }, name);
  const remove = create("button", { className: "quiet small", ariaLabel: `Remove the class ${name}` }, "×");
  remove.onclick = () => removeClass(name);
  return create("th", { scope: "col" }, name, remove);
}

/**
 * @param {HTMLElement} holder
 * @param {Table} table
 */
export function showCostTable(holder, table) {
  const { rows, costs } = table;
  const classes = ["default", ...table.classes];
  const grid = holder.querySelector("table") ?? holder.appendChild(create("table", {}, create("tbody", {})));
  grid.createCaption().textContent = rows.length > mostRows ? `The first ${mostRows} of ${number(rows.length)} terrains` : "";
  grid.createTHead().replaceChildren(create("tr", {}, create("td", {}), ...classes.map((name) => heading(table, name))));
  itemsOf(grid.tBodies[0], Math.min(rows.length, mostRows), () => create("tr", {}, create("th", { scope: "row" }))).forEach((line, i) => {
    const { key, name, colour, note } = rows[i];
    const [label, ...cells] = itemsOf(line, 1 + classes.length, emptyCell);
    label.title = name;
    label.replaceChildren(colour ? swatch(colour) : "", name, note ? create("span", { className: "note" }, ` · ${note}`) : "");
    classes.forEach((each, column) => {
      const box = /** @type {HTMLInputElement} */ (cells[column].firstChild);
      Object.assign(box, { ariaLabel: `Cost of ${name} for ${each}`, placeholder: own(costs[key], "default") ?? "" });
      showValue(box, own(costs[key], each) ?? "");
      duties.set(box, () => setCost(table, key, each, box.value));
    });
  });
}
