// Plays the plan, a step at a time.

import { clamp } from "./camera.js";
import { button, input, setAvailable, setText } from "./dom.js";
import { currentPlan, shownAnswer, state, update } from "./state.js";
import { capital, number } from "./words.js";

/** @import {Square} from "./position.js" */
/** @import {Track} from "./server.js" */

const stepMs = 550;
/** A long plan plays faster, to end within this time. */
const longestMs = 15000;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Where a piece is at a time, which may be between squares.
 * @param {Track} track
 * @param {number} clock
 * @returns {Square}
 */
export function placeOn({ from, start, moves }, clock) {
  const time = clamp((stillness.matches ? Math.floor(clock) : clock) - start, 0, moves.length);
  const made = Math.floor(time);
  let last = made - 1;
  while (last >= 0 && moves[last].length === 0) last--;
  const path = [moves[last]?.at(-1) ?? from, ...(moves[made] ?? [])];
  const along = (time - made) * (path.length - 1);
  const [a, b = a] = path.slice(Math.floor(along));
  return [a[0] + (b[0] - a[0]) * (along % 1), a[1] + (b[1] - a[1]) * (along % 1)];
}

/** Where the plan has taken the pieces, or null before it has begun. */
export const playedPlaces = () => (state.clock > 0 && currentPlan()?.tracks.map((track) => placeOn(track, state.clock))) || null;

/** @param {number} clock */
export function seek(clock) {
  update({ clock: clamp(clock, 0, currentPlan()?.steps ?? 0), playing: false });
}

export const stepBack = () => seek(Math.ceil(state.clock) - 1);
export const stepForward = () => seek(Math.floor(state.clock) + 1);

export function playOrPause() {
  const steps = currentPlan()?.steps;
  if (state.playing) seek(Math.ceil(state.clock));
  else if (steps) update({ playing: true, clock: state.clock < steps ? state.clock : 0 });
}

/** The time of the last frame played, or 0 while paused. */
let lastFrame = 0;

/** @param {number} now */
export function advanceClock(now) {
  const steps = currentPlan()?.steps ?? 0;
  if (state.playing) {
    const clock = Math.min(state.clock + (now - (lastFrame || now)) / Math.min(stepMs, longestMs / steps), steps);
    update({ clock, playing: clock < steps });
  }
  lastFrame = state.playing ? now : 0;
}

export function showPlayer() {
  const { clock, playing } = state;
  const { steps, step } = shownAnswer()?.plan ?? { steps: 0, step: "move" };
  const label = `${capital(step)} ${number(Math.floor(clock))} of ${number(steps)}`;
  setText("progress", steps ? label : "Nothing to play");
  Object.assign(input("clock"), { max: steps, value: Math.floor(clock), disabled: steps === 0, ariaValueText: label });
  button("play").ariaLabel = playing ? "Pause" : "Play";
  setAvailable("play", steps > 0);
  setAvailable("step-back", clock > 0);
  setAvailable("step-forward", clock < steps);
}

button("play").onclick = playOrPause;
button("step-back").onclick = stepBack;
button("step-forward").onclick = stepForward;
input("clock").oninput = () => seek(input("clock").valueAsNumber);
