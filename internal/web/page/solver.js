// Keeps the answers in step with the position.

import { takeBack } from "./actions.js";
import { askAnswer, askCosts, newestOnly } from "./server.js";
import { memo, state, update } from "./state.js";

/** @import {Position, Square} from "./position.js" */

const nextSolve = newestOnly();
const nextAlternative = newestOnly();

// The answer comes first and alone, since a heat map can take much longer.
/** @type {(position: Position, shortlist: typeof state.shortlist, attempt: number) => void} */
const solve = memo(async (position, shortlist) => {
  const signal = nextSolve();
  const best = await askAnswer(position, null, signal, shortlist);
  if (signal.aborted) return;
  if (!best.meet && !(best.sites && position.pieces.length > 0)) return update({ best, costs: { position } });
  update({ best });
  const costs = await askCosts(best, signal);
  if (!signal.aborted) update({ costs });
});

/** @type {(position: Position, chosen: Square | null, shortlist: typeof state.shortlist, attempt: number) => void} */
const solveChosen = memo(async (position, chosen, shortlist) => {
  const signal = nextAlternative();
  if (!chosen) return;
  const alternative = await askAnswer(position, chosen, signal, { ...shortlist, best: 1 });
  if (!signal.aborted) update({ alternative });
});

export function keepSolved() {
  const { opened, position, shortlist, chosen, attempt, best, gestureStart } = state;
  if (!opened) return;
  solve(position, shortlist, attempt);
  solveChosen(position, chosen, shortlist, attempt);
  if (best?.position === position && best.unreadable && !gestureStart) takeBack(best.failure ?? "");
}
