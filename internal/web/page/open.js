// Gets a problem onto the board: from files, an example, a link, or another case of the same file.

import { replace } from "./actions.js";
import { create, element, input, setText } from "./dom.js";
import { examples } from "./examples.js";
import { field, showValue } from "./fields.js";
import { beginEntry, enterEntry, leaveEntry } from "./history.js";
import { decode } from "./link.js";
import { askReading, messageOf, newestOnly } from "./server.js";
import { state, update } from "./state.js";
import { number, sentence } from "./words.js";

/** @import {Example} from "./examples.js" */
/** @import {Reading, Source} from "./server.js" */

/** @typedef {{name: string, bytes: ArrayBuffer}} Copy of a file, which a later change on disk leaves alone */
/** @typedef {Omit<Source, "files" | "current"> & {files: Copy[]}} Input */
/** @typedef {Input & {cases: number, objective: string, cornerCutting: boolean}} Origin the input of which a position is one case among several, and the rules that it was read with */

/** Calls off any reading that is under way. */
export const nextReading = newestOnly();

/** @type {(text: string) => Copy} */
export const copyOfText = (text) => ({ name: "", bytes: new TextEncoder().encode(text).buffer });

/**
 * @param {File[]} files
 * @returns {Promise<Copy[]>}
 */
export async function copiesOf(files) {
  const limit = state.setup?.limits.bytes ?? Infinity;
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) throw new Error(`the page takes up to ${limit / 2 ** 20} MiB; muster solve takes more`);
  const copy = (/** @type {File} */ file) =>
    file.arrayBuffer().then(
      (bytes) => ({ name: file.name, bytes }),
      () => Promise.reject(new Error(`${file.name} cannot be read; if it is a folder, choose the files in it`)),
    );
  return Promise.all(files.map(copy));
}

/**
 * Reads an input, or throws why not. It changes nothing.
 * @param {Input} from
 * @param {Source["current"]} current the board for pieces that have none
 * @returns {Promise<Reading | null>} null if a later reading has overtaken it
 */
export async function read(from, current = undefined) {
  const signal = nextReading();
  const files = from.files.map(({ name, bytes }) => new File([bytes], name));
  try {
    const reading = await askReading({ ...from, files, current }, signal);
    const { position, cases } = reading;
    if (cases > 1) position.origin = { ...from, cases, objective: position.objective, cornerCutting: position.cornerCutting };
    return signal.aborted ? null : reading;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}

/**
 * Puts what was read on the board.
 * @param {Reading | null} reading
 * @param {boolean} sameEntry whether it makes no new entry in the history
 */
export function open(reading, sameEntry = false) {
  if (!reading) return false;
  if (!sameEntry) beginEntry();
  replace(reading.position, { notice: reading.notes.join("; ") });
  return true;
}

/** @param {string} fragment */
export async function readLink(fragment) {
  try {
    return await read({ files: [copyOfText(await decode(fragment))], options: { format: "json" } });
  } catch (error) {
    throw new Error(`this link cannot be opened: ${messageOf(error)}`, { cause: error });
  }
}

/** @param {string} name */
async function fetchCopy(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} cannot be fetched`);
  return { name, bytes: await response.arrayBuffer() };
}

/** @param {Example} example */
async function readExample({ text, files = [], options }) {
  const reading = await read({ files: text ? [copyOfText(text)] : await Promise.all(files.map(fetchCopy)), options });
  return reading && { ...reading, notes: [] };
}

/** @param {unknown} error */
const report = (error) => update({ notice: sentence(messageOf(error)) });

/** Shows the position of the history's entry: the one saved in it, else the one in its address, else the first example. */
export async function openEntry() {
  const signal = nextReading();
  const saved = await enterEntry();
  if (signal.aborted) return;
  if (saved) return replace(saved.position, saved);
  try {
    if (!open(await (location.hash ? readLink(location.hash) : readExample(examples[0])), true)) return;
  } catch (error) {
    if (!state.opened) open(await readExample(examples[0]), true);
    report(error);
  }
  update({ past: [], future: [] });
  leaveEntry(); // the address stays as it came, even a damaged one
}

/**
 * Shows another case of the same input. A rule that the user has changed stays changed.
 * @param {number} wanted
 */
async function pickCase(wanted) {
  const { origin, objective, cornerCutting } = state.position;
  if (!origin) return;
  const options = { ...origin.options };
  if (objective !== origin.objective) options.objective = objective;
  if (cornerCutting !== origin.cornerCutting) options["corner-cutting"] = String(cornerCutting);
  open(await read({ ...origin, options, case: wanted }, state.position), true);
}

export function showCasePicker() {
  const { origin } = state.position;
  element("cases").hidden = !origin;
  if (!origin) return;
  input("case").max = String(origin.cases);
  showValue(input("case"), origin.case ?? 1);
  setText("case-count", `of ${number(origin.cases)}`);
}

export function setUpOpening() {
  for (const example of examples) {
    const onclick = () => readExample(example).then(open, report);
    element("examples").append(create("button", { onclick }, create("b", {}, example.title), create("span", {}, example.about)));
  }
  element("examples").onclick = () => element("examples").hidePopover();
  window.onpopstate = openEntry;
  field(input("case"), () => pickCase(input("case").valueAsNumber).catch(report));
}
