// Gets a problem onto the board: from files, an example, a link, or another case of the same file.

import { replace } from "./actions.js";
import { create, element, input, setText } from "./dom.js";
import { field, showValue } from "./fields.js";
import { beginEntry, leaveEntry, savedPosition } from "./history.js";
import { decode } from "./link.js";
import { askReading, messageOf, newestOnly } from "./server.js";
import { state, update } from "./state.js";
import { number, sentence } from "./words.js";

/** @import {Setup, Source} from "./server.js" */

/** @typedef {{name: string, bytes: ArrayBuffer}} Copy of a file, which a later change on disk leaves alone */
/** @typedef {Omit<Source, "files" | "current"> & {files: Copy[]}} Input */
/** @typedef {Input & {cases: number}} Origin the input of which a position is one case among several */

const nextReading = newestOnly();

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
 * Puts an input's position on the board, or throws why not. A later call overtakes an earlier one.
 * @param {Input} from
 * @param {object} how
 * @param {boolean} [how.alone] whether it takes nothing from the position in view
 * @param {boolean} [how.sameEntry] whether it makes no new entry in the history
 * @returns {Promise<boolean>} false if it was overtaken
 */
export async function open(from, { alone, sameEntry } = {}) {
  const signal = nextReading();
  const files = from.files.map(({ name, bytes }) => new File([bytes], name));
  try {
    const { position, cases, notes = [] } = await askReading({ ...from, files, current: alone ? undefined : state.position }, signal);
    if (signal.aborted) return false;
    if (!sameEntry) beginEntry();
    const origin = cases > 1 ? { ...from, cases } : undefined;
    replace({ ...position, origin }, notes?.join("; "));
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  }
}

/** @type {(fragment: string, sameEntry?: boolean) => Promise<boolean>} */
export async function openLink(fragment, sameEntry) {
  try {
    const text = await decode(fragment);
    return await open({ files: [copyOfText(text)], format: "json" }, { alone: true, sameEntry });
  } catch (error) {
    throw new Error(`this link cannot be opened: ${messageOf(error)}`, { cause: error });
  }
}

/** @type {(example: Setup["examples"][number], sameEntry?: boolean) => Promise<boolean>} */
const openExample = ({ text }, sameEntry) => open({ files: [copyOfText(text)] }, { alone: true, sameEntry });

/** @param {unknown} error */
const report = (error) => update({ notice: sentence(messageOf(error)) });

/**
 * Shows the position of the history's entry: the one saved in it, else the one in its address, else the first example.
 * @param {Setup} setup
 */
export async function openEntry({ examples }) {
  const saved = savedPosition();
  nextReading();
  leaveEntry();
  if (saved) return replace(saved);
  try {
    if (!(await (location.hash ? openLink(location.hash, true) : openExample(examples[0], true)))) return;
  } catch (error) {
    if (!state.opened) await openExample(examples[0], true);
    report(error);
  }
  leaveEntry(); // the address stays as it came, even a damaged one
}

export function showCasePicker() {
  const { origin } = state.position;
  element("cases").hidden = !origin;
  if (!origin) return;
  input("case").max = String(origin.cases);
  showValue(input("case"), origin.case ?? 1);
  setText("case-count", `of ${number(origin.cases)}`);
}

/** @param {Setup} setup */
export function setUpOpening(setup) {
  for (const example of setup.examples) {
    const onclick = () => openExample(example).catch(report);
    element("examples").append(create("button", { onclick }, create("b", {}, example.title), create("span", {}, example.about)));
  }
  element("examples").onclick = () => element("examples").hidePopover();
  window.onpopstate = () => openEntry(setup);
  field(input("case"), () => {
    const { origin } = state.position;
    return origin && open({ ...origin, case: input("case").valueAsNumber }, { sameEntry: true }).catch(report);
  });
}
