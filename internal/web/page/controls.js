// The toolbar and the other small controls around the board.

import { pieceAt, redo, undo } from "./actions.js";
import { canvas, zoom } from "./camera.js";
import { button, buttonsIn, create, element, find, press, setAvailable, setText } from "./dom.js";
import { glyphIcon } from "./glyphs.js";
import { dragOnto } from "./pointer.js";
import { hexKind, isHex, isMap } from "./position.js";
import { memo, state, update } from "./state.js";

/** The kinds on offer. On a map the walkers come first, as a knight would jump its walls. */
const palettes = { chess: ["knight", "king", "queen", "rook", "bishop"], map: ["king", "wazir", "knight", "rook", "bishop"], hexes: [hexKind] };

const showPalette = memo((/** @type {string[]} */ kinds) => {
  const choices = kinds.map((kind) => {
    const choice = create("button", { value: kind, title: `Add a ${kind}`, ariaLabel: `Add a ${kind}` }, glyphIcon(kind));
    choice.onclick = () => update({ tool: "add", brush: kind });
    dragOnto(choice, kind);
    return choice;
  });
  element("palette").replaceChildren(...choices);
});

let noticeTimer = 0;

/** A notice goes by itself, after ample time to read it. */
const showNotice = memo((/** @type {string} */ notice) => {
  setText("notice", notice);
  button("dismiss").hidden = !notice;
  clearTimeout(noticeTimer);
  if (notice) noticeTimer = setTimeout(() => update({ notice: "" }), 10_000 + 80 * notice.length);
});

export function showControls() {
  const { position, tool, brush, cursor, past, future, camera, link, notice, jobs } = state;
  element("stage").style.setProperty("--tallness", String(position.height / position.width));
  press("tools", tool);
  showPalette(palettes[isHex(position) ? "hexes" : isMap(position) ? "map" : "chess"]);
  press("palette", tool !== "add" ? "" : isHex(position) ? hexKind : brush);
  setAvailable("undo", past.length > 0);
  setAvailable("redo", future.length > 0);
  setAvailable("zoom-out", camera !== null);
  setAvailable("zoom-fit", camera !== null);
  setAvailable("copy-link", link.fits);
  setText("link-note", link.fits ? "" : "This board is too big for a link. This browser keeps it; to pass it on, export it as JSON.");
  showNotice(notice);
  for (const id of ["working", "open-working"]) setText(id, jobs[0]?.what ?? "");
  canvas.dataset.cursor = !cursor ? "" : tool !== "move" ? "cell" : pieceAt(cursor) >= 0 ? "grab" : "";
}

export function setUpControls() {
  for (const choice of buttonsIn("tools")) choice.onclick = () => update({ tool: /** @type {typeof state.tool} */ (choice.value) });
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("zoom-in").onclick = () => zoom(1.6);
  button("zoom-out").onclick = () => zoom(1 / 1.6);
  button("zoom-fit").onclick = () => update({ camera: null });
  button("dismiss").onclick = () => update({ notice: "" });
  button("help-button").onclick = () => find("help", HTMLDialogElement).showModal();
}
