// The one state object. Everything else reads it, and changes it through update.

import { blank, sameSize } from "./position.js";

/** @import {Position, Square} from "./position.js" */
/** @import {Answer, Costs, Setup, Source} from "./server.js" */
/** @import {Camera} from "./camera.js" */

export const state = {
  setup: /** @type {Setup | null} */ (null),

  /** Null until the link or the first example has been read. */
  opened: /** @type {{source: Source, cases: number} | null} */ (null),
  position: blank,
  past: /** @type {Position[]} */ ([]),
  future: /** @type {Position[]} */ ([]),
  /** The position that the address bar stands for, and whether it fitted. */
  link: { position: blank, fits: true },

  // Replies name the position they are about. An old one stays in view until
  // the next arrives, so that the board does not flicker during a drag.
  best: /** @type {Answer | null} */ (null),
  costs: /** @type {Costs | null} */ (null),
  /** A square that the user wants to meet on, and the answer for it. */
  chosen: /** @type {Square | null} */ (null),
  alternative: /** @type {Answer | null} */ (null),

  tool: /** @type {"move" | "wall" | "erase" | "add"} */ ("move"),
  /** The kind that the add tool places. */
  brush: "knight",
  /** An index into position.pieces, or -1. */
  selected: -1,
  /** Whether the arrow keys carry the selected piece. */
  holding: false,
  /** The square under the pointer or the keyboard's cursor. */
  cursor: /** @type {Square | null} */ (null),
  /** Null fits the whole board in view. */
  camera: /** @type {Camera | null} */ (null),

  /** How far the plan has been played, in steps. */
  clock: 0,
  playing: false,
  notice: "",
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

/** The answer whose plan is on the board. */
export function shownAnswer() {
  const answer = (state.chosen && state.alternative) || state.best;
  return answer && sameSize(answer.position, state.position) ? answer : null;
}

/** The shown plan, unless an edit has outdated it. */
export function currentPlan() {
  const answer = shownAnswer();
  return (answer?.position === state.position && answer.plan) || null;
}

/** The heat map on the board. */
export function shownHeat() {
  const { costs, position } = state;
  return (costs && sameSize(costs.position, position) && costs.heat) || null;
}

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
