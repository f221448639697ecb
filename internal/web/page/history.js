// Keeps the position in the browser's history: whole in the entry's state, which outlives a
// reload, and as a link in its address. A browser drops that state when a reload fails, so a
// board that is too big for a link is also put in storage, with its key in the address.

import { encode, keptMark } from "./link.js";
import { fromJSON } from "./position.js";
import { state, update } from "./state.js";
import { load, store } from "./storage.js";

/** @import {Position} from "./position.js" */
/** @typedef {{position: Position, past: Position[], future: Position[]}} Entry */

/** Browsers ration changes to the history, in number and in size. */
const restMs = 150;
const mostFileBytes = 4 << 20;

/** @type {Map<string, Entry>} the entries that have been in view, each with its own steps to undo */
const visited = new Map();
const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
/** The key of the entry in view. */
let key = "";

const unsaved = () => state.link.position !== state.position;

/** @param {Position} position */
function withoutLargeFiles(position) {
  const bytes = position.origin?.files.reduce((sum, file) => sum + file.bytes.byteLength, 0) ?? 0;
  return bytes > mostFileBytes ? { ...position, origin: undefined } : position;
}

/** @type {(position: Position | undefined, fragment: string) => void} */
const write = (position, fragment) => history.replaceState({ key, position }, "", location.pathname + location.search + fragment);

/** Brings the entry up to date. */
export async function save() {
  const [{ position, link }, entry] = [state, key];
  const isCurrent = () => entry === key && position === state.position && link === state.link;
  const [fragment, kept] = [await encode(position), withoutLargeFiles(position)];
  if (!fragment && isCurrent()) await store(entry, kept);
  if (!isCurrent()) return;
  write(kept, fragment || keptMark + key);
  update({ link: { position, fits: fragment !== "" } });
}

/** Leaves the entry as it is until the next edit. */
export function leaveEntry() {
  update({ link: { position: state.position, fits: true } });
}

function remember() {
  const { position, past, future, opened } = state;
  if (opened) visited.set(key, { position, past, future });
}

/** Starts a new entry, so that Back returns to the position now in view. */
export function beginEntry() {
  remember();
  if (unsaved()) write(withoutLargeFiles(state.position), "");
  key = newKey();
  history.pushState({ key }, "", location.pathname + location.search);
}

/**
 * Follows the browser to its current entry.
 * @returns {Promise<Entry | undefined>} nothing if the entry has only its address
 */
export async function enterEntry() {
  remember();
  leaveEntry();
  const storedKey = location.hash.startsWith(keptMark) ? location.hash.slice(keptMark.length) : "";
  key = history.state?.key ?? newKey();
  if (!history.state) write(undefined, location.hash);
  /** @type {Position | undefined} */
  const saved = history.state.position ?? (storedKey ? await load(storedKey) : undefined);
  if (!saved) return visited.get(key);
  // An entry that an earlier release wrote has no list of classes, and is as a problem file is.
  return visited.get(key) ?? { position: saved.classes ? saved : fromJSON({ ...saved, origin: undefined }), past: [], future: [] };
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
