// Boxes that are typed in. What is typed counts once the user is done: on Enter, on
// leaving the box, or just before a press elsewhere takes effect. At all other times a
// box shows the state, so a value that was refused goes back by itself.

import { update } from "./state.js";
import { number } from "./words.js";

/** @typedef {{group: HTMLElement, take: () => unknown}} Field one box, or several that count together */

/** The field with typing in it that does not count yet. */
let typing = /** @type {Field | null} */ (null);
/** @type {Field[]} one for each value that is with the back end */
const waiting = [];

/**
 * @param {HTMLElement} group a box, or an element round several
 * @param {() => unknown} take acts on the values, perhaps in a promise. Number boxes are within their limits
 */
export function field(group, take) {
  const self = { group, take };
  group.oninput = (event) => {
    typing = self;
    // A step by a number's arrows is complete as it is. Browsers report it in one of two ways.
    if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") finishTyping();
  };
  group.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) finishTyping();
    if (event.key === "Escape") dropTyping();
  };
  group.addEventListener("focusout", (event) => finishOutside(event.relatedTarget));
}

/** A view that is not drawn in every frame must be drawn again when this changes. */
export let typingsEnded = 0;

export const isTyping = () => typing !== null;

export function dropTyping() {
  typing = null;
  typingsEnded++;
  update();
}

async function finishTyping() {
  const done = typing;
  if (!done) return;
  dropTyping();
  const boxes = done.group instanceof HTMLInputElement ? [done.group] : [...done.group.querySelectorAll("input")];
  const wrong = boxes.find((box) => !box.validity.valid);
  if (wrong) return update({ notice: `${wrong.ariaLabel} takes a ${wrong.step === "any" ? "" : "whole "}number from ${wrong.min} to ${number(Number(wrong.max))}.` });
  waiting.push(done);
  await done.take();
  waiting.splice(waiting.indexOf(done), 1);
  typingsEnded++;
  update();
}

/** @param {EventTarget | null} target */
function finishOutside(target) {
  if (!(target instanceof Node && typing?.group.contains(target))) finishTyping();
}

document.addEventListener("pointerdown", (event) => finishOutside(event.target), { capture: true });

/**
 * Puts a value in a box, unless the user's own is still there.
 * @param {HTMLInputElement} box
 * @param {string | number} value
 */
export function showValue(box, value) {
  const busy = [typing, ...waiting].some((each) => each?.group.contains(box));
  if (!busy && box.value !== String(value)) box.value = String(value);
}
