// The toolbar, the rules and the other small controls around the board.

import { edit, pieceAt, redo, resize, undo } from "./actions.js";
import { canvas, zoom } from "./camera.js";
import { button, create, element, find, input, setAvailable, setText } from "./dom.js";
import { glyphIcon } from "./glyphs.js";
import { dragOnto } from "./pointer.js";
import { memo, state, update } from "./state.js";
import { count } from "./words.js";

/** @import {Position} from "./position.js" */
/** @import {Setup} from "./server.js" */

const palette = ["knight", "king", "queen", "rook", "bishop"];

/** @param {string} group */
const buttonsIn = (group) => element(group).querySelectorAll("button");

/** @type {(group: string, value: string) => void} */
function press(group, value) {
  for (const choice of buttonsIn(group)) choice.ariaPressed = String(choice.value === value);
}

const showRules = memo((/** @type {Position} */ { objective, width, height, cornerCutting, meetAt = [] }) => {
  press("objective", objective);
  input("width").valueAsNumber = width;
  input("height").valueAsNumber = height;
  input("corners").checked = cornerCutting;
  element("restriction").hidden = meetAt.length === 0;
  setText("allowed", `Meeting is limited to ${count(meetAt.length, "square")}`);
});

export function showControls() {
  const { position, tool, brush, cursor, past, future, camera, link, notice } = state;
  showRules(position);
  press("tools", tool);
  press("palette", tool === "add" ? brush : "");
  setAvailable("undo", past.length > 0);
  setAvailable("redo", future.length > 0);
  setAvailable("zoom-out", camera !== null);
  setAvailable("zoom-fit", camera !== null);
  setAvailable("copy-link", link.fits);
  setText("link-note", link.fits ? "" : "This board is too big for a link. Export it as JSON to keep it.");
  setText("notice", notice);
  button("dismiss").hidden = !notice;
  canvas.dataset.cursor = !cursor ? "" : tool !== "move" ? "cell" : pieceAt(cursor) >= 0 ? "grab" : "";
}

/** @param {Setup} setup */
export function setUpControls({ limits }) {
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

  for (const choice of buttonsIn("objective")) {
    choice.onclick = () => choice.value !== state.position.objective && edit({ ...state.position, objective: choice.value });
  }
  const [width, height] = [input("width"), input("height")];
  width.max = height.max = String(limits.side);
  width.onchange = height.onchange = () => {
    if (width.reportValidity() && height.reportValidity()) resize(width.valueAsNumber, height.valueAsNumber);
  };
  input("corners").onchange = () => edit({ ...state.position, cornerCutting: input("corners").checked });
  button("allow-all").onclick = () => edit({ ...state.position, meetAt: undefined });
}
