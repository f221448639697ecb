// The terrains to paint with, and the position's cost table.

import { edit } from "./actions.js";
import { hasClass, showCostTable, swatch } from "./cost-table.js";
import { create, element, input, itemsOf, press } from "./dom.js";
import { starters } from "./examples.js";
import { field, typingsEnded } from "./fields.js";
import { memo, state, update } from "./state.js";
import { sameName, terrainsOf, withCosts, withTerrain, withoutClass } from "./terrain.js";
import { currentTheme, ownColour, terrainColours } from "./theme.js";

/** @import {CostTable, Position} from "./position.js" */
/** @import {Terrain} from "./terrain.js" */
/** @import {Theme} from "./theme.js" */

const mostPaints = 24;
const newColours = ["#d9a5c8", "#e8b27d", "#a9a3dd", "#8ccfc4", "#d6cf7a", "#e09a94"];

/** @type {(terrains: Terrain[]) => CostTable} */
const tableOf = (terrains) => Object.fromEntries(terrains.map(({ symbol, costs }) => [symbol, costs]));

/** @param {CostTable} costs */
const setCosts = (costs) => edit(withCosts(state.position, costs));

/** @type {(position: Position, theme: Theme, typings: number) => void} */
const showTerrains = memo((position, theme) => {
  const terrains = terrainsOf(position);
  const colours = terrainColours(theme, position.costs, position.legend);
  const rows = terrains.map(({ symbol, name }) => ({ key: symbol, name, colour: colours.get(symbol) }));
  showCostTable(element("costs"), {
    rows,
    costs: tableOf(terrains),
    classes: position.classes,
    change: setCosts,
    removeClass: (name) => edit(withoutClass(state.position, name)),
    refuse: (notice) => update({ notice }),
  });

  // The starters keep their places once they are used, so that the palette stays still.
  // Where all ground costs less than 1, as in minutes a metre, their prices would make a road the slowest.
  const offered = terrains.some(({ costs }) => Number(costs.default) >= 1) || !position.unit ? starters : [];
  const paints = [
    ...terrains.filter((terrain) => !offered.some((starter) => sameName(starter.name, terrain.name))).slice(0, mostPaints),
    ...offered.map((starter) => terrains.find((terrain) => sameName(starter.name, terrain.name)) ?? starter),
  ];
  itemsOf(element("paints"), paints.length, () => create("button", {})).forEach((choice, i) => {
    const paint = paints[i];
    const colour = (terrains.includes(paint) && colours.get(paint.symbol)) || ownColour(theme, paint.colour ?? "");
    Object.assign(choice, { value: paint.name, onclick: () => update({ tool: "paint", paint }) }).replaceChildren(swatch(colour), paint.name);
  });
});

export function showTerrainControls() {
  const { more, position, tool, paint } = state;
  if (!more) return;
  showTerrains(position, currentTheme(), typingsEnded);
  press("paints", tool === "paint" && paint ? paint.name : "");
}

/** @type {(id: string, add: (name: string) => void) => void} */
function adder(id, add) {
  field(input(id), () => {
    const name = input(id).value.trim();
    input(id).value = "";
    if (name) add(name);
  });
}

adder("new-terrain", (name) => {
  const colour = newColours[terrainsOf(state.position).length % newColours.length];
  const known = [...terrainsOf(state.position), ...starters].find((terrain) => sameName(terrain.name, name));
  const paint = known ?? { symbol: "", name, colour, costs: { default: 2 } };
  edit(withTerrain(state.position, paint)[0]);
  update({ tool: "paint", paint });
});

adder("new-class", (name) => {
  const { position } = state;
  if (hasClass(position.classes, name)) return update({ notice: `There is a class called ${name} already.` });
  edit({ ...withCosts(position, tableOf(terrainsOf(position))), classes: [...position.classes, name] });
});
