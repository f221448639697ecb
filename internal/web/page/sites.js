// The controls for several sites, and the list of those that the answer has.

import { edit } from "./actions.js";
import { reveal } from "./camera.js";
import { swatch } from "./cost-table.js";
import { button, create, element, input, itemsOf, setText } from "./dom.js";
import { field, showValue } from "./fields.js";
import { same } from "./position.js";
import { memo, state, update } from "./state.js";
import { siteColour } from "./theme.js";
import { count, number, parseNumber } from "./words.js";
import { inDegrees, placeName } from "./world.js";

/** @import {Position} from "./position.js" */
/** @import {Answer, Setup} from "./server.js" */

const mostListed = 100;

/** @type {(answer: Answer, site: number) => string} */
export function siteName({ position, sites = [] }, site) {
  const { meet, existing } = sites[site];
  const name = (existing ? position.existing : position.meetAt)?.find(({ at }) => same(at, meet))?.name;
  return `${site + 1}. ${name ?? (existing ? "Existing site" : "New site")}`;
}

const showList = memo((/** @type {Answer | null} */ answer) => {
  const sites = answer?.sites?.slice(0, mostListed) ?? [];
  itemsOf(element("sites"), sites.length, () => create("li", {}, create("button", {}))).forEach((row, i) => {
    if (!answer) return;
    const { meet, lonlat, weight } = sites[i];
    const onclick = () => {
      update({ cursor: meet });
      reveal(meet);
    };
    Object.assign(row.children[0], { onclick }).replaceChildren(
      swatch(siteColour(i)),
      create("span", { className: "name" }, siteName(answer, i)),
      create("span", { className: "moves" }, `serves ${number(weight)}`),
      create("span", { className: "route" }, lonlat ? inDegrees(lonlat) : placeName(answer.position, meet)),
    );
  });
});

export function showSites() {
  const { position, best } = state;
  const { sites = 1, within = "", existing = [] } = position;
  showValue(input("new-sites"), sites);
  showValue(input("within"), within);
  setText("existing", existing.length > 0 ? count(existing.length, "existing site") : "Mark existing ones with the Site tool.");
  button("clear-sites").hidden = existing.length === 0;
  showList(best);
}

/** @param {Partial<Position>} rules */
const change = (rules) => edit({ ...state.position, ...rules });

function setWithin() {
  const text = input("within").value.trim();
  if (text && !(parseNumber(text) < Infinity)) update({ notice: "The limit is a cost, such as 60." });
  else change({ within: text ? parseNumber(text) : undefined });
}

/** @param {Setup} setup */
export function setUpSites({ limits }) {
  input("new-sites").max = String(limits.sites);
  field(input("new-sites"), () => change({ sites: input("new-sites").valueAsNumber === 1 ? undefined : input("new-sites").valueAsNumber }));
  field(input("within"), setWithin);
  button("clear-sites").onclick = () => change({ existing: undefined, sites: state.position.sites || undefined });
}
