// Keeps the position in the browser's history: whole in the entry's state, which outlives a
// reload and comes back with Back and Forward, and as a link in its address if it fits.

import { encode } from "./link.js";
import { state, update } from "./state.js";

/** @import {Position} from "./position.js" */

/** Browsers ration changes to the history, in number and in size. */
const restMs = 150;
const mostFileBytes = 4 << 20;

const unsaved = () => state.link.position !== state.position;

/** @type {() => Position | undefined} */
export const savedPosition = () => history.state?.position;

/** @type {(position: Position, fragment: string) => void} */
function write(position, fragment) {
  const fileBytes = position.origin?.files.reduce((sum, file) => sum + file.bytes.byteLength, 0) ?? 0;
  const kept = fileBytes > mostFileBytes ? { ...position, origin: undefined } : position;
  history.replaceState({ position: kept }, "", location.pathname + location.search + fragment);
}

/** Brings the entry up to date. */
export async function save() {
  const { position, link } = state;
  const fragment = await encode(position);
  if (position !== state.position || link !== state.link) return;
  write(position, fragment);
  update({ link: { position, fits: fragment !== "" } });
}

/** Leaves the entry as it is until the next edit. */
export function leaveEntry() {
  update({ link: { position: state.position, fits: true } });
}

/** Starts a new entry, so that Back returns to the position now in view. */
export function beginEntry() {
  if (unsaved()) write(state.position, "");
  history.pushState(null, "", location.pathname + location.search);
}

let resting = false;

export async function keepSaved() {
  if (resting || state.gestureStart || !unsaved()) return;
  resting = true;
  try {
    await save();
  } finally {
    setTimeout(() => {
      resting = false;
      update();
    }, restMs);
  }
}

window.addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
