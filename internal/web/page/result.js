// The answer in words: the result card, the legend and the square pointed at.

import { choose, retry } from "./actions.js";
import { canvas } from "./camera.js";
import { button, element, input, setText } from "./dom.js";
import { hasSites, isWall, piecesAt, piecesOf, same, terrainAt } from "./position.js";
import { siteName } from "./sites.js";
import { hasColouredGround, shownAnswer, shownChoice, shownHeat, shownTies, showsHeatColours, state, update } from "./state.js";
import { terrainOf } from "./terrain.js";
import { count, difference, number, pieceName, sentence, squareName } from "./words.js";
import { fullPlaceName, inDegrees, isPlace } from "./world.js";

/** @import {Position, Square} from "./position.js" */
/** @import {Answer} from "./server.js" */

const mostNamed = 4;

/** @type {(names: string[], total: number) => string} */
function someOf(names, total) {
  const all = total > names.length ? [...names, `${number(total - names.length)} more`] : names;
  return new Intl.ListFormat("en-GB").format(all);
}

/**
 * What a cost under an objective is counted in: moves, turns, or on terrain the problem's own unit.
 * @type {(cost: number, objective: string) => string}
 */
function unitOf(cost, objective) {
  const { unit, pieces } = state.position;
  const weighted = objective.startsWith("total") && pieces.some(({ weight = 1 }) => weight !== 1);
  if (state.best?.unit === "cost") return unit ? ` ${unit}${weighted ? " × weight" : ""}` : "";
  return (objective.startsWith("makespan") ? " turn" : " move") + (cost === 1 ? "" : "s");
}

/** @type {(cost: number, objective: string) => string} */
const measureOf = (cost, objective) => unitOf(cost, objective) + (objective.startsWith("makespan") ? " until all arrive" : " in total");

/** @type {(answer: Answer) => [cost: string, unit: string, verdict: string]} */
function wordsFor(answer) {
  const { position, failure, feasible, cost = 0, meet, reason } = answer;
  const chosen = shownChoice();
  if (failure) return ["No answer", "", sentence(failure)];
  if (!feasible) return [chosen ? `Not on ${squareName(position, chosen)}` : "Impossible", "", sentence(reason)];
  if (answer.sites && position.objective === "coverage") return [number(cost), "left beyond the limit", verdictOnSites(answer)];
  if (answer.sites) return [number(cost), measureOf(cost, position.objective).trim(), verdictOnSites(answer)];
  return [number(cost), measureOf(cost, position.objective).trim(), meet ? verdictOn(answer, meet) : "Add a piece from the palette."];
}

/** @param {Position} position */
const weightOf = ({ pieces }) => pieces.reduce((sum, { weight = 1 }) => sum + weight, 0);

/** @param {Answer} answer */
function verdictOnSites({ position, sites = [], cost = 0, bound = cost, within = 0 }) {
  const added = sites.filter(({ existing }) => !existing).length;
  const gap = Math.ceil((1e5 * (cost - bound)) / (bound || cost)) / 1e3; // rounded up, as it is a promise
  const proof = bound === cost ? "proved the best" : bound ? `proved within ${number(gap)}% of the best` : "the best that was found";
  const share = Math.floor((1000 * within) / (weightOf(position) || 1) + 1e-6) / 10;
  const limit = position.within === undefined ? "" : ` ${number(share)}% of the weight is within ${number(position.within)}${position.unit ? ` ${position.unit}` : ""}.`;
  return (added ? `${count(added, "new site")}, ${proof}.` : "The existing sites alone.") + limit;
}

/** @type {(answer: Answer, meet: Square) => string} */
function verdictOn({ position, cost = 0, then = 0, lonlat }, meet) {
  const { best, costs } = state;
  const place = fullPlaceName(position, meet) + (lonlat && position.coordinates?.unit !== "degrees" ? `, which is ${inDegrees(lonlat)}` : "");
  if (best?.meet && !same(meet, best.meet)) {
    const extra = difference(cost, best.cost ?? 0);
    const against = extra ? `costs ${number(extra)} more than` : then > (best.then ?? 0) ? "loses the tie with" : "ties with";
    return `Meeting ${isPlace(position) ? "at" : "on"} ${place} ${against} ${squareName(position, best.meet)}.`;
  }
  const ties = costs?.position === position ? shownTies() : [];
  const others = ties.slice(1, 1 + mostNamed).map((tie) => squareName(position, tie));
  return `Meet ${isPlace(position) ? "at" : "on"} ${place}.` + (others.length ? ` Just as good: ${someOf(others, ties.length - 1)}.` : "");
}

/** @param {Answer} answer */
function secondObjective({ position, meet, then = 0, spread }) {
  if (spread !== undefined) return `A square each takes ${number(spread)}${measureOf(spread, position.objective)}.`;
  const second = position.objective.split(",")[1];
  return second && meet ? `Then ${number(then)}${measureOf(then, second)}.` : "";
}

/**
 * The mean journey, which on a real map says more than the total does.
 * @param {Answer} answer
 */
function meanJourney({ position, feasible, cost = 0, unit }) {
  const weight = weightOf(position);
  if (!feasible || !weight || unit !== "cost" || !isPlace(position) || !position.objective.startsWith("total")) return "";
  return `The mean journey is ${number(Number((cost / weight).toPrecision(4)))} ${position.unit ?? ""}`.trim() + ".";
}

/** @param {Answer} answer */
function rideStory({ position, plan }) {
  if (!plan?.ride) return "";
  const { passenger, carrier, at } = plan.ride;
  const [rider, horse] = [passenger, carrier].map((i) => piecesOf(position)[i]);
  const boards = same(rider.at, at) ? "is picked up on" : "goes to";
  return `The ${pieceName(rider)} ${boards} ${squareName(position, at)} and rides with the ${pieceName(horse)} from ${squareName(position, horse.at)}.`;
}

/** @param {number} cost */
const meetingAt = (cost) => (cost < 0 ? "no meeting here" : `meeting here costs ${number(cost)}${unitOf(cost, state.position.objective)}`);

/** @type {(cost: number, site: number) => string} */
const journeyFrom = (cost, site) => (state.best?.sites?.[site] ? `${number(cost)}${unitOf(cost, "")} to ${siteName(state.best, site)}` : "no site in reach");

/** @param {Square} square */
function describe(square) {
  const { position, costs } = state;
  const name = fullPlaceName(position, square);
  const terrain = position.costs && terrainOf(position, terrainAt(position, square)).name;
  if (isWall(position, square)) return `${name} · ${terrain ?? "wall"}`;
  const stack = piecesAt(position, square);
  const names = stack.slice(0, mostNamed).map((i) => pieceName(piecesOf(position)[i]));
  const [heat, index] = [costs?.position === position ? costs.heat : undefined, square[1] * position.width + square[0]];
  const price = !heat ? "" : heat.catchments ? journeyFrom(heat.values[index], heat.catchments[index]) : meetingAt(heat.values[index]);
  return [name, terrain, state.holding && "holding", someOf(names, stack.length), price].filter(Boolean).join(" · ");
}

export function showResult() {
  const { position, best, costs, alternative, cursor } = state;
  const [answer, heat, chosen] = [shownAnswer(), shownHeat(), shownChoice()];
  const card = element("result");
  card.ariaBusy = String(best?.position !== position || (chosen !== null && alternative === null));
  card.classList.toggle("failed", answer !== null && !answer.feasible);
  const [cost, unit, verdict] = answer ? wordsFor(answer) : ["", "Solving…", ""];
  setText("cost", cost);
  card.classList.toggle("long", cost.length > 11);
  setText("unit", unit);
  setText("verdict", verdict);
  setText("then", answer ? secondObjective(answer) : "");
  setText("mean", answer ? meanJourney(answer) : "");
  setText("ride", answer ? rideStory(answer) : "");
  const omissions = `${sentence(answer?.note)} ${sentence(costs?.note)}`.trim();
  setText("omissions", omissions.replace(/\d{5,}/g, (digits) => number(Number(digits))));
  button("show-best").hidden = !chosen;
  button("retry").hidden = !answer?.retry && !costs?.retry;

  element("heat-switch").hidden = !hasColouredGround(position) && !hasSites(position);
  input("heat").checked = state.heatOverTerrain;
  element("scale").hidden = !heat || !showsHeatColours();
  element("scale").ariaBusy = String(costs?.position !== position);
  setText("least", heat ? number(heat.least) : "");
  setText("most", heat ? number(heat.most) : "");
  element("meet-key").hidden = !answer?.meet;
  element("tie-key").hidden = shownTies().length < 2;
  element("ride-key").hidden = !answer?.plan?.ride;

  setText("pointed", cursor ? describe(cursor) : hasSites(position) ? "Point at a square for its nearest site." : "Drag a piece, or choose a square to meet there.");
  setText("spoken", cursor && canvas.matches(":focus-visible") ? describe(cursor) : "");
}

button("show-best").onclick = () => {
  choose(null);
  canvas.focus();
};
button("retry").onclick = retry;
input("heat").onchange = () => update({ heatOverTerrain: input("heat").checked });
