// Takes in what the user pastes, drops or chooses. If it does not open, the dialog says why and
// holds on to it, so that a missing file, a price or an option can be added.

import { classWith, showCostTable } from "./cost-table.js";
import { button, element, find, input, select, setText } from "./dom.js";
import { dropTyping, field, typingsEnded } from "./fields.js";
import { fragmentOf } from "./link.js";
import { copiesOf, copyOfText, open, openLink } from "./open.js";
import { Refusal, messageOf } from "./server.js";
import { memo } from "./state.js";
import { capital, count } from "./words.js";

/** @import {Copy} from "./open.js" */
/** @import {CostTable} from "./position.js" */

const dialog = find("open", HTMLDialogElement);
const textarea = find("text", HTMLTextAreaElement);
/** A longer text would make the text box crawl. */
const mostShown = 200_000;

/** @returns {{files: Copy[], incomplete: boolean, costs: CostTable, squares: Map<string, number>}} */
const nothing = () => ({ files: [], incomplete: false, costs: {}, squares: new Map() });

/** The files that have not opened yet, whether they wait for another, and the prices and sizes of their unpriced terrains. */
let held = nothing();

/** The dialog's options, which hold only while it is open. */
function options() {
  if (!dialog.open) return {};
  const given = [...new FormData(find("map-options", HTMLFormElement))].map(([name, value]) => [name, String(value).trim()]);
  return {
    format: select("format").value,
    noRide: input("no-ride").checked,
    onBoard: input("on-board").checked,
    options: Object.fromEntries(given.filter(([, value]) => value)),
    costs: Object.fromEntries(Object.entries(held.costs).filter(([, prices]) => Object.keys(prices).length > 0)),
  };
}

/** @type {(message?: string, excerpt?: string) => void} */
function showDialog(message = "", excerpt = "") {
  if (!dialog.open) dialog.showModal();
  setText("fault-message", message);
  setText("fault-excerpt", excerpt);
  setText("held", held.files.map((file) => file.name).join(", "));
}

/** @param {CostTable} costs */
function setPrices(costs) {
  held.costs = costs;
  showPrices();
}

/** @type {(squares: typeof held.squares, size: number, costs: CostTable, typings: number) => void} */
const showTable = memo(() => {
  const rows = Array.from(held.squares, ([name, squares]) => ({ key: name, name, note: count(squares, "square") }));
  element("pricing").hidden = rows.length === 0;
  showCostTable(element("prices"), { rows, costs: held.costs, change: setPrices, refuse: showDialog, mayBeBlank: true });
});

export const showPrices = () => showTable(held.squares, held.squares.size, held.costs, typingsEnded);

/** @param {unknown} error */
function explain(error) {
  const { file, line, column, detail, missing, unpriced = [] } = error instanceof Refusal ? error.reply : {};
  const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  held.incomplete = Boolean(missing) || unpriced.length > 0;
  for (const { name, squares } of unpriced) held.squares.set(name, squares);
  showPrices();
  if (missing) return showDialog(`This also needs ${missing}. Drop it here, or choose it.`);
  if (unpriced.length > 0) {
    showDialog("Say what these terrains cost: a number, or wall.");
    return element("prices").querySelector("input")?.focus();
  }
  showDialog(file ? `${place}: ${messageOf(error)}` : capital((place && `${place}: `) + messageOf(error)), detail);
  const before = textarea.value.split("\n", line ?? 0).slice(0, -1);
  const offset = before.reduce((sum, row) => sum + row.length + 1, 0) + (column ?? 1) - 1;
  textarea.focus();
  textarea.setSelectionRange(offset, offset + (line ? 1 : 0));
}

function close() {
  held = nothing();
  showPrices();
  dialog.close();
}

/** @param {Promise<boolean>} opening */
const finish = (opening) => opening.then((opened) => opened && close(), explain);

/** @param {string} text */
function openText(text) {
  const fragment = fragmentOf(text);
  const opening = fragment ? openLink(fragment) : open({ files: [copyOfText(text)], ...options() });
  finish(opening.catch((error) => {
    textarea.value = text.length <= mostShown ? text : "";
    throw error;
  }));
}

const openHeld = () => open({ files: held.files, ...options() });

/**
 * Opens files by themselves, or with the held ones if they complete or correct them.
 * @param {File[]} files
 */
async function openFiles(files) {
  const others = held.files.filter(({ name }) => !files.some((file) => file.name === name));
  const joins = held.incomplete || others.length < held.files.length;
  if (!joins) held = nothing();
  const copies = await copiesOf(files);
  held.files = [...(joins ? others : []), ...copies];
  return openHeld();
}

/**
 * Whether a text is meant for the box that it is put in, and so is no problem to open.
 * @type {(target: EventTarget | null, text: string) => boolean}
 */
function belongsIn(target, text) {
  if (!(target instanceof HTMLInputElement)) return target === textarea;
  const isNumber = /^[\d.,]+$/.test(text.trim());
  return target.type === "number" ? isNumber : target.type === "text" && (isNumber || /^\p{L}[\p{L}\p{N}_:+ -]*$/u.test(text.trim()));
}

/** @type {(event: Event, data: DataTransfer | null) => void} */
function receive(event, data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
  if (files.length === 0 && belongsIn(event.target, text)) return;
  event.preventDefault();
  dropTyping();
  if (files.length > 0) return void finish(openFiles(files));
  held = nothing();
  openText(text);
}

export function setUpDialog() {
  dialog.onclose = () => dialog.open || close();
  button("open-button").onclick = () => showDialog();
  button("read").onclick = () => (held.files.length > 0 ? finish(openHeld()) : openText(textarea.value));
  button("choose-file").onclick = () => input("file").click();
  input("file").onchange = () => {
    finish(openFiles([...(input("file").files ?? [])]));
    input("file").value = "";
  };
  field(input("priced-class"), () => {
    const [first] = held.squares.keys();
    setPrices(classWith(held.costs, input("priced-class").value, first));
    input("priced-class").value = "";
  });
  button("price-rest").onclick = () =>
    setPrices(Object.fromEntries(Array.from(held.squares.keys(), (name) => [name, { default: 1, ...held.costs[name] }])));

  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    receive(event, event.dataTransfer);
  };
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
}
