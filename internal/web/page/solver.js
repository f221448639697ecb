// Keeps the answers in step with the position.

import { askAnswer, askCosts, newestOnly } from "./server.js";
import { memo, state, update } from "./state.js";

/** @import {Position, Square} from "./position.js" */

const nextSolve = newestOnly();
const nextAlternative = newestOnly();

// The answer comes first and alone, since a heat map can take much longer.
const solve = memo(async (/** @type {Position} */ position) => {
  const signal = nextSolve();
  const best = await askAnswer(position, null, signal);
  if (signal.aborted) return;
  if (!best.meet) return update({ best, costs: { position } });
  update({ best });
  const costs = await askCosts(position, signal);
  if (!signal.aborted) update({ costs });
});

const solveChosen = memo(async (/** @type {Position} */ position, /** @type {Square | null} */ chosen) => {
  const signal = nextAlternative();
  if (!chosen) return;
  const alternative = await askAnswer(position, chosen, signal);
  if (!signal.aborted) update({ alternative });
});

export function keepSolved() {
  if (!state.opened) return;
  solve(state.position);
  solveChosen(state.position, state.chosen);
}
