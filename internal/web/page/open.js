// Gets a problem onto the board: from an example, a link, the clipboard or a file.

import { edit, letGo } from "./actions.js";
import { button, create, element, find, input, select, setText, takesText } from "./dom.js";
import { decode } from "./link.js";
import { Refusal, askReading, messageOf, newestOnly } from "./server.js";
import { memo, state, update } from "./state.js";
import { capital, number } from "./words.js";

/** @import {Setup, Source} from "./server.js" */

const dialog = find("open", HTMLDialogElement);
const textarea = find("text", HTMLTextAreaElement);
const nextReading = newestOnly();
/** A longer text would make the text box crawl. */
const mostShown = 200_000;

/**
 * Puts a source's position on the board, or throws why not.
 * @param {Source} source
 */
async function open(source) {
  const signal = nextReading();
  const limit = state.setup?.limits.bytes ?? Infinity;
  if (source.input.size > limit) throw new Error(`the page takes up to ${limit / 2 ** 20} MiB; muster solve takes more`);
  try {
    const { position, cases, notes } = await askReading(source, signal);
    if (signal.aborted) return;
    letGo();
    edit(position, { opened: { source, cases }, best: null, costs: null, selected: -1, camera: null, notice: notes?.join("; ") ?? "" });
    dialog.close();
  } catch (error) {
    if (signal.aborted) return;
    // A list of pieces comes without a board, and is meant for the one in view.
    if (error instanceof Refusal && error.reply.needsBoard && !source.board) return open({ ...source, board: state.position });
    throw error;
  }
}

/**
 * Opens the user's input. A fault is shown in the dialog, beside the text if there is any.
 * @param {Source} source
 * @param {string} text
 * @returns {Promise<boolean>} whether it opened
 */
async function openOrExplain(source, text = "") {
  try {
    await open(source);
    return true;
  } catch (error) {
    const { line, column, detail } = error instanceof Refusal ? error.reply : {};
    const place = [source.name, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
    showDialog(capital((place && `${place}: `) + messageOf(error)), detail);
    textarea.value = text.length <= mostShown ? text : "";
    const before = textarea.value.split("\n", line ?? 0).slice(0, -1);
    const offset = before.reduce((sum, row) => sum + row.length + 1, 0) + (column ?? 1) - 1;
    textarea.focus();
    textarea.setSelectionRange(offset, offset + (line ? 1 : 0));
    return false;
  }
}

/** @type {(message?: string, excerpt?: string) => void} */
function showDialog(message = "", excerpt = "") {
  if (!dialog.open) dialog.showModal();
  setText("fault-message", message);
  setText("fault-excerpt", excerpt);
}

/** The dialog's options, which hold only while it is open. */
function options() {
  if (!dialog.open) return {};
  return { format: select("format").value, noRide: input("no-ride").checked, board: input("on-board").checked ? state.position : undefined };
}

/** @param {string} text */
const openText = (text) => openOrExplain({ input: new Blob([text]), ...options() }, text);

/**
 * Opens maps first, so that a map and its pieces can come together.
 * @param {File[]} files
 */
async function openFiles(files) {
  const isMap = (/** @type {File} */ file) => Number(/\.map$/i.test(file.name));
  for (const file of files.toSorted((a, b) => isMap(b) - isMap(a))) {
    if (!(await openOrExplain({ input: file, name: file.name, ...options() }))) return;
  }
}

/** @param {string} text */
const openExample = (text) => open({ input: new Blob([text]) }).catch((error) => update({ notice: capital(messageOf(error)) }));

/**
 * Opens the position in the address bar. The page starts on an example if there is none.
 * @param {Setup} setup
 */
export async function openAddress({ examples }) {
  let notice = "";
  try {
    if (location.hash) await open({ input: await decode(location.hash), format: "json" });
  } catch (error) {
    notice = `This link cannot be opened: ${messageOf(error)}.`;
  }
  if (!state.opened) await openExample(examples[0].text);
  // The address stays as it came until the first edit, even a damaged one.
  update({ link: { position: state.position, fits: true }, ...(notice && { notice }) });
}

const showCase = memo((/** @type {typeof state.opened} */ opened) => {
  const cases = opened?.cases ?? 1;
  element("cases").hidden = cases < 2;
  Object.assign(input("case"), { max: cases, value: opened?.source.case ?? 1 });
  setText("case-count", `of ${number(cases)}`);
});

export function showCasePicker() {
  showCase(state.opened);
}

/** @param {Setup} setup */
export function setUpOpening(setup) {
  for (const { title, about, text } of setup.examples) {
    const item = create("button", { onclick: () => openExample(text) }, create("b", {}, title), create("span", {}, about));
    element("examples").append(item);
  }
  element("examples").onclick = () => element("examples").hidePopover();
  window.onhashchange = () => openAddress(setup);

  button("open-button").onclick = () => showDialog();
  button("read").onclick = () => openText(textarea.value);
  button("choose-file").onclick = () => input("file").click();
  input("file").onchange = () => {
    openFiles([...(input("file").files ?? [])]);
    input("file").value = "";
  };
  input("case").onchange = () => {
    if (state.opened && input("case").reportValidity()) openOrExplain({ ...state.opened.source, case: input("case").valueAsNumber });
  };

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    if (!data || (data.files.length === 0 && takesText(event.target))) return;
    event.preventDefault();
    if (data.files.length > 0) openFiles([...data.files]);
    else openText(data.getData("text/plain"));
  };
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
