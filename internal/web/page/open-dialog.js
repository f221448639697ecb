// Takes in what the user pastes, drops or chooses. A whole problem opens at once. Otherwise the
// dialog holds the files, and says what is missing or what was understood, until the user confirms.

import { edit } from "./actions.js";
import { hasClass, showCostTable } from "./cost-table.js";
import { button, create, element, find, input, select, setText } from "./dom.js";
import { dropTyping, field, typingsEnded } from "./fields.js";
import { fragmentOf } from "./link.js";
import { copiesOf, copyOfText, nextReading, open, read, readLink } from "./open.js";
import { hasSites, mapValues } from "./position.js";
import { Refusal, messageOf } from "./server.js";
import { memo, state, update } from "./state.js";
import { without } from "./terrain.js";
import { likelyWeight, needsConfirming, understood, weightColumns } from "./understood.js";
import { capital, count } from "./words.js";

/** @import {Copy} from "./open.js" */
/** @import {CostTable, Position} from "./position.js" */
/** @import {Reading} from "./server.js" */

const dialog = find("open", HTMLDialogElement);
const form = find("options", HTMLFormElement);
const textarea = find("text", HTMLTextAreaElement);
/** A longer text would make the text box crawl. */
const mostShown = 200_000;

/** With the form, all that the dialog knows. Each opening starts from this. */
const nothing = {
  files: /** @type {Copy[]} */ ([]),
  /** What the user has said that a file is, by its name. */
  roles: /** @type {Record<string, string>} */ ({}),
  /** The squares of each terrain that came without a price, and the prices that were typed. */
  unpriced: /** @type {Map<string, number>} */ (new Map()),
  costs: /** @type {CostTable} */ ({}),
  classes: /** @type {string[]} */ ([]),
  /** The columns that could be the weights. */
  columns: /** @type {string[]} */ ([]),
  /** What the files and the options come to, or why they come to nothing. */
  reading: /** @type {Reading | null} */ (null),
  fault: { message: "", excerpt: "" },
  busy: false,
};
let draft = nothing;

/** @param {Partial<typeof draft>} change */
function revise(change) {
  draft = { ...draft, ...change };
  update();
}

function close() {
  nextReading();
  revise(nothing);
  form.reset();
  select("weight-column").replaceChildren();
  textarea.value = "";
  dialog.close();
}

function reveal() {
  if (!dialog.open) dialog.showModal();
  showDialog();
}

/** @param {unknown} error */
function explain(error) {
  const { file, line, column, detail = "", missing, unpriced = [] } = error instanceof Refusal ? error.reply : {};
  const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
  let fault = { message: file ? `${place}: ${messageOf(error)}` : capital((place && `${place}: `) + messageOf(error)), excerpt: detail };
  if (missing) fault = { message: `This also needs ${missing}. Drop it here, or add it.`, excerpt: "" };
  if (unpriced.length > 0) fault = { message: "Say what these terrains cost: a number, or wall.", excerpt: "" };
  const sizes = unpriced.map(({ name, squares }) => /** @type {const} */ ([name, squares]));
  revise({ fault, reading: null, busy: false, unpriced: new Map([...draft.unpriced, ...sizes]) });
  const wasOpen = dialog.open;
  reveal();
  if (unpriced.length > 0) return wasOpen || element("prices").querySelector("input")?.focus();
  const before = textarea.value.split("\n", line ?? 0).slice(0, -1);
  const offset = before.reduce((sum, row) => sum + row.length + 1, 0) + (column ?? 1) - 1;
  textarea.focus();
  textarea.setSelectionRange(offset, offset + (line ? 1 : 0));
}

/**
 * Offers the columns that could be the weights, the first time that they are known.
 * @param {Reading} reading
 * @returns {boolean} whether one is proposed, which the reading does not have yet
 */
function offerWeights({ points }) {
  const columns = points ? weightColumns(points) : [];
  if (String(columns) === String(draft.columns)) return false;
  revise({ columns });
  const likely = likelyWeight(columns);
  const none = /^weight\b/i.test(likely) ? [] : [new Option("Nothing: each counts 1", "")];
  select("weight-column").replaceChildren(...none, ...columns.map((name) => new Option(name, name, false, name === likely)));
  return none.length > 0 && likely !== "";
}

/**
 * The position in view with the pieces or the sites that were read onto its board. Walkers bring their way of walking.
 * @type {(current: Position, reading: Reading) => Position}
 */
function joined(current, { position, roles, points }) {
  const { meetAt = current.meetAt, existing = current.existing, diagonal = current.diagonal, pieces, cornerCutting } = position;
  if (!Object.values(roles).includes("pieces")) return { ...current, meetAt, existing };
  const all = input("keep-pieces").checked ? [...current.pieces, ...pieces] : pieces;
  if (!points) return { ...position, pieces: all, meetAt, existing, ground: current.ground }; // a problem file has its own rules
  return { ...current, pieces: all, meetAt, existing, diagonal, cornerCutting: cornerCutting && current.cornerCutting };
}

/** @param {Reading} reading */
function confirm(reading) {
  if (reading.onBoard) edit(joined(state.position, reading), { selected: -1, more: state.more || hasSites(reading.position) });
  else open(needsConfirming(reading) ? { ...reading, notes: [] } : reading);
  close();
}

/**
 * Reads the files, or else the text, under the options as they now are.
 * @param {(reading: Reading) => boolean} opens whether to go on and open what was read
 */
async function reread(opens) {
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  const options = Object.fromEntries(given.filter(([, value]) => value));
  const fragment = draft.files.length === 0 && fragmentOf(textarea.value);
  revise({ busy: true });
  try {
    const files = draft.files.length > 0 ? draft.files : [copyOfText(textarea.value)];
    const reading = await (fragment ? readLink(fragment) : read({ files, options, costs: draft.costs, roles: draft.roles }, state.position));
    if (!reading) return;
    if (offerWeights(reading)) return await reread(opens);
    if (opens(reading)) return confirm(reading);
    revise({ reading, fault: nothing.fault, busy: false });
    const wasOpen = dialog.open;
    reveal();
    if (!wasOpen) button("read").focus();
  } catch (error) {
    explain(error);
  }
}

/** @param {Reading} reading */
const isPlain = (reading) => !needsConfirming(reading);

/** Follows a change of an option or a price. */
function review() {
  if (draft.files.length > 0 || textarea.value) reread(() => false);
}

/**
 * Changes the files. What was said of the columns and the terrains of the others may not hold for these.
 * @param {Copy[]} files
 */
function setFiles(files) {
  revise({ files, columns: [], unpriced: nothing.unpriced, reading: null, fault: nothing.fault });
  select("weight-column").replaceChildren();
  textarea.value = "";
}

/**
 * Adds files to those in the dialog. One of the same name is replaced.
 * @param {Copy[]} added
 */
function addFiles(added) {
  setFiles([...draft.files.filter(({ name }) => !added.some((file) => file.name === name)), ...added]);
  reread(isPlain);
}

/** @param {Copy} file */
function removeFile(file) {
  nextReading();
  setFiles(draft.files.filter((each) => each !== file));
  revise({ costs: {}, busy: false });
  review();
}

/** @param {string} text */
function addText(text) {
  if (draft.files.length > 0 || text.length > mostShown) return addFiles([{ ...copyOfText(text), name: "pasted text" }]);
  setFiles([]);
  textarea.value = text;
  reread(isPlain);
}

/** @param {Partial<typeof draft>} change */
function amend(change) {
  revise(change);
  review();
}

/**
 * Says what a file was taken for. If it may be a list of places, the user can say otherwise.
 * @type {(name: string, taken: string | undefined) => HTMLElement}
 */
function roleControl(name, taken) {
  const roles = ["pieces", "existing sites", "candidates"];
  const mayBePlaces = taken ? [...roles, "left out"].includes(taken) : /\.(csv|tsv|geojson)$/i.test(name);
  if (!mayBePlaces) return create("span", { className: "note" }, taken ?? "");
  const chosen = draft.roles[name] || taken || "";
  const choices = [...(roles.includes(chosen) ? [] : [new Option(taken ?? "recognise", "")]), ...roles.map((role) => new Option(role, role, false, role === chosen))];
  const list = Object.assign(document.createElement("select"), { ariaLabel: `What ${name} holds` });
  list.append(...choices);
  list.onchange = () => {
    setFiles(draft.files);
    amend({ roles: { ...draft.roles, [name]: list.value } });
  };
  return list;
}

const showFiles = memo((/** @type {Copy[]} */ files, /** @type {Reading | null} */ reading) => {
  const rows = files.map((file) => {
    const remove = create("button", { className: "icon quiet", ariaLabel: `Remove ${file.name}`, onclick: () => removeFile(file) }, "×");
    return create("li", { className: "row" }, create("span", {}, file.name), roleControl(file.name, reading?.roles[file.name]), remove);
  });
  element("held").replaceChildren(...rows);
  element("understood").replaceChildren(...(reading ? understood(reading) : []).map((line) => create("p", {}, line)));
});

/** @type {(shown: typeof draft, typings: number) => void} */
const showDraft = memo(({ files, unpriced, costs, classes, columns, reading, fault, busy }) => {
  dialog.ariaBusy = String(busy);
  showFiles(files, reading);
  setText("fault-message", fault.message);
  setText("fault-excerpt", fault.excerpt);
  element("for-points").hidden = !reading?.points && (files.length === 0 || Boolean(reading)) && !fault.excerpt.includes("“x and y are”");
  element("weight-row").hidden = columns.length === 0;
  element("keep-row").hidden = !reading?.onBoard || !reading.points || state.position.pieces.length === 0;
  element("pricing").hidden = unpriced.size === 0;
  showCostTable(element("prices"), {
    rows: Array.from(unpriced, ([name, squares]) => ({ key: name, name, note: count(squares, "square") })),
    costs,
    classes,
    change: (changed) => amend({ costs: changed }),
    removeClass: (name) => amend({ classes: classes.filter((each) => each !== name), costs: mapValues(costs, (prices) => without(prices, name)) }),
    refuse: (message) => revise({ fault: { message, excerpt: "" } }),
    mayBeBlank: true,
  });
});

export const showDialog = () => showDraft(draft, typingsEnded);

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
  if (files.length > 0) copiesOf(files).then(addFiles, explain);
  else addText(text);
}

export function setUpDialog() {
  dialog.onclose = () => dialog.open || close();
  button("open-button").onclick = reveal;
  button("read").onclick = () => {
    if (draft.reading && !draft.busy) confirm(draft.reading);
    else reread(draft.reading ? () => true : isPlain); // the press may itself have ended the typing of an option
  };
  textarea.oninput = () => revise({ reading: null });
  form.onchange = ({ target }) => target === input("keep-pieces") || review();
  form.onsubmit = (event) => event.preventDefault();
  button("choose-file").onclick = () => input("file").click();
  input("file").onchange = () => {
    copiesOf([...(input("file").files ?? [])]).then(addFiles, explain);
    input("file").value = "";
  };
  field(input("priced-class"), () => {
    const name = input("priced-class").value.trim();
    if (name && !hasClass(draft.classes, name)) revise({ classes: [...draft.classes, name] });
    input("priced-class").value = "";
  });
  button("price-rest").onclick = () =>
    amend({ costs: Object.fromEntries(Array.from(draft.unpriced.keys(), (name) => [name, { default: 1, ...draft.costs[name] }])) });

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
