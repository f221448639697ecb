// The one state object. Everything else reads it, and changes it through update.

import { blank, hasSites, sameGrid } from "./position.js";
import { hasSeveralGrounds } from "./terrain.js";

/** @import {Position, Square} from "./position.js" */
/** @import {Answer, Costs, Setup} from "./server.js" */
/** @import {Terrain} from "./terrain.js" */
/** @import {Camera} from "./camera.js" */

/** The part of the state that each problem starts anew. */
export const untouched = {
  // Replies name the position they are about. An old one stays in view until
  // the next arrives, so that the board does not flicker during a drag.
  best: /** @type {Answer | null} */ (null),
  costs: /** @type {Costs | null} */ (null),
  /** A square that the user wants to meet on, and the answer for it. */
  chosen: /** @type {Square | null} */ (null),
  alternative: /** @type {Answer | null} */ (null),
  /** How many of the best squares to list, whether each piece gets a square of its own, and how far apart either are. */
  shortlist: { best: 1, spread: false, apart: 1 },

  /** Whether the controls for terrain and the further rules are in view. */
  more: false,
  /** Whether the heat map covers terrains that have colours of their own. */
  heatOverTerrain: false,
  tool: /** @type {"move" | "wall" | "erase" | "site" | "add" | "paint"} */ ("move"),
  /** The kind that the add tool places. */
  brush: "knight",
  /** What the paint tool lays. */
  paint: /** @type {Terrain | null} */ (null),
  /** An index into position.pieces, or -1. */
  selected: -1,
  /** Whether the arrow keys carry the selected piece. */
  holding: false,
  /** Null fits the whole board in view. */
  camera: /** @type {Camera | null} */ (null),

  /** How far the plan has been played, in steps. */
  clock: 0,
  playing: false,
  notice: "",
};

export const state = {
  ...untouched,
  setup: /** @type {Setup | null} */ (null),

  /** False until the link or the first example has been read. */
  opened: false,
  position: blank,
  past: /** @type {Position[]} */ ([]),
  future: /** @type {Position[]} */ ([]),
  /** The position before the drag in progress, if there is one. */
  gestureStart: /** @type {Position | null} */ (null),
  /** The position that the browser's history holds, and whether it fitted in the address. */
  link: { position: blank, fits: true },

  /** The square under the pointer or the keyboard's cursor. */
  cursor: /** @type {Square | null} */ (null),
  /** Counts the times that the user asked again after a failure. */
  attempt: 0,
  /** What the Go code is at work on, the oldest first. */
  jobs: /** @type {{what: string}[]} */ ([]),
};

/** @type {((now: number) => void)[]} */
const listeners = [];
let scheduled = false;

/**
 * Calls these, in order, once in each frame that follows a change.
 * @param {((now: number) => void)[]} added
 */
export function onFrame(...added) {
  listeners.push(...added);
  update();
}

/** @param {Partial<typeof state>} change */
export function update(change = {}) {
  Object.assign(state, change);
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    for (const listener of listeners) listener(now);
  });
}

/** The chosen square, while there is a best one to hold it against. */
export const shownChoice = () => (state.best?.position === state.position && state.best.meet ? state.chosen : null);

/** The answer whose plan is on the board. */
export function shownAnswer() {
  const answer = (shownChoice() && state.alternative) || state.best;
  return answer && sameGrid(answer.position, state.position) ? answer : null;
}

/** The shown plan, unless an edit has outdated it. */
export function currentPlan() {
  const answer = shownAnswer();
  return (answer?.position === state.position && answer.plan) || null;
}

/** The heat map on the board. */
export function shownHeat() {
  const { costs, position } = state;
  return (costs && sameGrid(costs.position, position) && costs.heat) || null;
}

/** The squares as good as the best. The heat map knows nothing of a second objective, and so under one there are none. */
export const shownTies = () => (!state.costs?.position.objective.includes(",") && shownHeat()?.ties) || [];

/** Whether the terrains' own colours tell the user something, and so compete with the heat map's. */
export const hasColouredGround = memo(hasSeveralGrounds);

export const showsHeatColours = () => state.heatOverTerrain || !(hasColouredGround(state.position) || hasSites(state.position));

/**
 * Wraps work so that it runs only when an argument differs from the last call's.
 * @template {unknown[]} A
 * @template R
 * @param {(...args: A) => R} work
 * @returns {(...args: A) => R}
 */
export function memo(work) {
  /** @type {{args: A, result: R} | undefined} */
  let last;
  return (...args) => {
    if (!last || last.args.some((arg, i) => arg !== args[i])) last = { args, result: work(...args) };
    return last.result;
  };
}
