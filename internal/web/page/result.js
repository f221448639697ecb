// The answer in words: the result card, the legend and the square pointed at.

import { choose } from "./actions.js";
import { canvas } from "./camera.js";
import { button, element, setText } from "./dom.js";
import { isWall, piecesAt, same } from "./position.js";
import { shownAnswer, shownHeat, state } from "./state.js";
import { capital, costUnit, count, fullSquareName, number, pieceName, squareName } from "./words.js";

/** @import {Square} from "./position.js" */
/** @import {Answer} from "./server.js" */

const mostNamed = 4;

/** @type {(names: string[], total: number) => string} */
function someOf(names, total) {
  const all = total > names.length ? [...names, `${number(total - names.length)} more`] : names;
  return new Intl.ListFormat("en-GB").format(all);
}

/** @type {(answer: Answer) => [cost: string, unit: string, verdict: string]} */
function wordsFor({ position, failure, feasible, cost = 0, meet, reason }) {
  const { best, costs, chosen } = state;
  if (failure) return ["No answer", "", sentence(failure)];
  if (!feasible) return [chosen && state.alternative ? `Not on ${squareName(position, chosen)}` : "Impossible", "", sentence(reason)];
  const unit = costUnit(position) + (cost === 1 ? "" : "s") + (position.objective === "makespan" ? " until all arrive" : " in total");
  if (!meet) return [number(cost), unit, "Add a piece from the palette."];

  const place = fullSquareName(position, meet);
  if (best?.position === position && best.meet && !same(meet, best.meet)) {
    const extra = cost - (best.cost ?? 0);
    return [number(cost), unit, `Meeting on ${place} ${extra ? `costs ${number(extra)} more than` : "ties with"} ${squareName(position, best.meet)}.`];
  }
  const ties = (costs?.position === position && costs.heat?.ties) || [];
  const others = ties.slice(1, 1 + mostNamed).map((tie) => squareName(position, tie));
  return [number(cost), unit, `Meet on ${place}.` + (others.length ? ` Just as good: ${someOf(others, ties.length - 1)}.` : "")];
}

/** @type {(text?: string) => string} */
const sentence = (text) => (text ? capital(text).replace(/[^.?]$/, "$&.") : "");

/** @param {Answer} answer */
function rideStory({ position, plan }) {
  if (!plan?.ride) return "";
  const { passenger, carrier, at } = plan.ride;
  const [rider, horse] = [position.pieces[passenger], position.pieces[carrier]];
  const boards = same(rider.at, at) ? "is picked up on" : "goes to";
  return `The ${pieceName(rider)} ${boards} ${squareName(position, at)} and rides with the ${pieceName(horse)} from ${squareName(position, horse.at)}.`;
}

/** @param {Square} square */
function describe(square) {
  const { position, costs } = state;
  const name = fullSquareName(position, square);
  if (isWall(position, square)) return `${name} · wall`;
  const stack = piecesAt(position, square);
  const names = stack.slice(0, mostNamed).map((i) => pieceName(position.pieces[i]));
  const cost = costs?.position === position ? costs.heat?.values[square[1] * position.width + square[0]] : undefined;
  const price = cost === undefined ? "" : cost < 0 ? "no meeting here" : `meeting here costs ${count(cost, costUnit(position))}`;
  return [name, state.holding && "holding", someOf(names, stack.length), price].filter(Boolean).join(" · ");
}

export function showResult() {
  const { position, best, costs, chosen, alternative, cursor } = state;
  const [answer, heat] = [shownAnswer(), shownHeat()];
  const card = element("result");
  card.ariaBusy = String(best?.position !== position || (chosen !== null && alternative === null));
  card.classList.toggle("failed", answer !== null && !answer.feasible);
  const [cost, unit, verdict] = answer ? wordsFor(answer) : ["", "Solving…", ""];
  setText("cost", cost);
  setText("unit", unit);
  setText("verdict", verdict);
  setText("ride", answer ? rideStory(answer) : "");
  const omissions = `${sentence(answer?.note)} ${sentence(costs?.note)}`.trim();
  setText("omissions", omissions.replace(/\d{5,}/g, (digits) => number(Number(digits))));
  button("show-best").hidden = !chosen;

  element("scale").hidden = !heat;
  element("scale").ariaBusy = String(costs?.position !== position);
  setText("least", heat ? number(heat.least) : "");
  setText("most", heat ? number(heat.most) : "");
  element("meet-key").hidden = !answer?.meet;
  element("tie-key").hidden = !heat || heat.ties.length < 2;
  element("ride-key").hidden = !answer?.plan?.ride;

  setText("pointed", cursor ? describe(cursor) : "Drag a piece, or choose a square to meet there.");
  setText("spoken", cursor && canvas.matches(":focus-visible") ? describe(cursor) : "");
}

button("show-best").onclick = () => {
  choose(null);
  canvas.focus();
};
