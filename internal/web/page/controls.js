// The toolbar and the other small controls around the board.

import { pieceAt, redo, undo } from "./actions.js";
import { canvas, zoom } from "./camera.js";
import { button, buttonsIn, create, element, find, press, setAvailable, setText } from "./dom.js";
import { glyphIcon } from "./glyphs.js";
import { dragOnto } from "./pointer.js";
import { hexKind, isHex } from "./position.js";
import { state, update } from "./state.js";

const palette = ["knight", "king", "queen", "rook", "bishop", hexKind];

export function showControls() {
  const { position, tool, brush, cursor, past, future, camera, link, notice } = state;
  element("stage").style.setProperty("--tallness", String(position.height / position.width));
  press("tools", tool);
  for (const choice of buttonsIn("palette")) choice.hidden = isHex(position) !== (choice.value === hexKind);
  press("palette", tool !== "add" ? "" : isHex(position) ? hexKind : brush);
  setAvailable("undo", past.length > 0);
  setAvailable("redo", future.length > 0);
  setAvailable("zoom-out", camera !== null);
  setAvailable("zoom-fit", camera !== null);
  setAvailable("copy-link", link.fits);
  setText("link-note", link.fits ? "" : "This board is too big for a link. This tab keeps it; to pass it on, export it as JSON.");
  setText("notice", notice);
  button("dismiss").hidden = !notice;
  canvas.dataset.cursor = !cursor ? "" : tool !== "move" ? "cell" : pieceAt(cursor) >= 0 ? "grab" : "";
}

export function setUpControls() {
  for (const choice of buttonsIn("tools")) choice.onclick = () => update({ tool: /** @type {typeof state.tool} */ (choice.value) });
  for (const kind of palette) {
    const choice = create("button", { value: kind, title: `Add a ${kind}`, ariaLabel: `Add a ${kind}` }, glyphIcon(kind));
    choice.onclick = () => update({ tool: "add", brush: kind });
    dragOnto(choice, kind);
    element("palette").append(choice);
  }
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("zoom-in").onclick = () => zoom(1.6);
  button("zoom-out").onclick = () => zoom(1 / 1.6);
  button("zoom-fit").onclick = () => update({ camera: null });
  button("dismiss").onclick = () => update({ notice: "" });
  button("help-button").onclick = () => find("help", HTMLDialogElement).showModal();
}
