// The controls for the rules, and the list of the best few squares.

import { choose, edit, resize, showMore } from "./actions.js";
import { reveal } from "./camera.js";
import { button, buttonsIn, create, element, find, input, itemsOf, press, select, setText } from "./dom.js";
import { field, showValue } from "./fields.js";
import { hasSites, isHex } from "./position.js";
import { memo, shownAnswer, state, update } from "./state.js";
import { count, number, squareName } from "./words.js";

/** @import {Layout, Position} from "./position.js" */
/** @import {Answer, Setup} from "./server.js" */

/** @param {Partial<Position>} rules */
const change = (rules) => edit({ ...state.position, ...rules });

/** @param {string} objective */
const otherThan = (objective) => (objective === "total" ? "makespan" : "total");

/** @type {(first: string, breaksTies: boolean) => void} */
function setObjective(first, breaksTies) {
  const objective = breaksTies && first !== "coverage" ? `${first},${otherThan(first)}` : first;
  if (objective !== state.position.objective) change({ objective });
}

const showChoices = memo((/** @type {Position} */ position) => {
  const { objective, cornerCutting, meetAt = [], layout = "square", diagonal = 1, charge, decimals = "", turns = false } = position;
  const [first, second] = objective.split(",");
  press("objective", first);
  button("coverage").hidden = position.within === undefined;
  element("ranking").hidden = hasSites(position);
  input("tie-break").checked = Boolean(second);
  setText("tie-break-label", `Break ties by the ${otherThan(first)}`);
  input("corners").checked = cornerCutting;
  element("corner-rule").hidden = element("diagonal-rule").hidden = isHex(position);
  element("restriction").hidden = meetAt.length === 0;
  setText("allowed", `Meeting is limited to ${count(meetAt.length, "square")}`);

  select("layout").value = layout;
  const usual = [1, "sqrt2", 1.5, 2].includes(diagonal);
  Object.assign(find("own-diagonal", HTMLOptionElement), { text: diagonal, hidden: usual });
  select("diagonal").value = diagonal === 1 ? "" : String(diagonal);
  select("charge").value = charge === "mean" ? charge : "";
  select("decimals").value = String(decimals);
  input("turns").checked = turns;
});

const showShortlist = memo((/** @type {Answer | null} */ answer) => {
  const squares = answer?.best ?? [];
  itemsOf(element("shortlist"), squares.length, () => create("li", {}, create("button", {}))).forEach((row, i) => {
    const { meet, cost, then } = squares[i];
    const onclick = () => {
      choose(meet);
      reveal(meet);
    };
    Object.assign(row.children[0], { value: meet, onclick }).replaceChildren(
      create("span", {}, `${i + 1}. ${squareName(state.position, meet)}`),
      create("span", {}, number(cost) + (then ? `, then ${number(then)}` : "")),
    );
  });
});

export function showRules() {
  const { position, more, shortlist, best } = state;
  document.body.classList.toggle("with-more", more);
  button("more").ariaExpanded = String(more);
  setText("more", more ? "Less" : "More");
  showChoices(position);
  showValue(input("width"), position.width);
  showValue(input("height"), position.height);
  showValue(input("cost-unit"), position.unit ?? "");
  showValue(input("best"), shortlist.best);
  input("spread").checked = shortlist.spread;
  showValue(input("apart"), shortlist.apart);
  showShortlist(shortlist.best > 1 ? best : null);
  press("shortlist", String(shownAnswer()?.meet));
}

/** @param {Setup} setup */
export function setUpRules({ limits }) {
  button("more").onclick = () => showMore(!state.more);
  for (const choice of buttonsIn("objective")) choice.onclick = () => setObjective(choice.value, state.position.objective.includes(","));
  input("tie-break").onchange = () => setObjective(state.position.objective.split(",")[0], input("tie-break").checked);
  input("width").max = input("height").max = input("apart").max = String(limits.side);
  field(element("size"), () => resize(input("width").valueAsNumber, input("height").valueAsNumber));
  input("corners").onchange = () => change({ cornerCutting: input("corners").checked });
  button("allow-all").onclick = () => change({ meetAt: undefined });

  select("layout").onchange = () => change({ layout: select("layout").selectedIndex > 0 ? /** @type {Layout} */ (select("layout").value) : undefined });
  select("diagonal").onchange = () => {
    const { value } = select("diagonal");
    change({ diagonal: value === "sqrt2" ? value : Number(value) || undefined });
  };
  select("charge").onchange = () => change({ charge: select("charge").value || undefined });
  select("decimals").append(...Array.from("0123456789", (digit) => new Option(digit)));
  select("decimals").onchange = () => change({ decimals: select("decimals").value ? Number(select("decimals").value) : undefined });
  input("turns").onchange = () => change({ turns: input("turns").checked || undefined });
  field(input("cost-unit"), () => change({ unit: input("cost-unit").value.trim() || undefined }));

  input("spread").onchange = () => update({ shortlist: { ...state.shortlist, spread: input("spread").checked } });
  input("best").max = String(limits.best);
  for (const id of ["best", "apart"]) field(input(id), () => update({ shortlist: { ...state.shortlist, [id]: input(id).valueAsNumber } }));
}
