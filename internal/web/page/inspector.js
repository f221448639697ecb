// The controls for the selected piece.

import { changeSelected, choose, edit, removePiece } from "./actions.js";
import { canvas } from "./camera.js";
import { button, element, input, select, setText } from "./dom.js";
import { field, showValue } from "./fields.js";
import { isHex, piecesOf, withChange } from "./position.js";
import { askKind, messageOf } from "./server.js";
import { memo, state, update } from "./state.js";
import { capital, pieceName, squareName } from "./words.js";

/** @import {Setup} from "./server.js" */

/** @type {(selected: number, kind: string, hex: boolean) => void} */
const showKind = memo((_, kind, hex) => {
  const named = Boolean(state.setup?.kinds.includes(kind));
  Object.assign(select("kind"), { value: named ? kind : "", disabled: hex });
  element("other").hidden = named || !kind;
  input("other-kind").value = kind;
});

/** @type {(classes: string[], chosen: string, notice: string) => void} */
const showClass = memo((classes, chosen) => {
  select("class").replaceChildren(...["default", ...classes].map((name) => new Option(name, name, false, name === chosen)));
});

export function showInspector() {
  const { position, selected } = state;
  const piece = piecesOf(position)[selected];
  element("piece").classList.toggle("selected", Boolean(piece));
  showKind(selected, piece?.kind ?? "", isHex(position));
  if (!piece) return;
  setText("inspected", `The ${pieceName(piece)} on ${squareName(position, piece.at)}`);
  showClass(position.classes, piece.class ?? "default", state.notice); // a notice may be that the choice was refused
  const limits = state.setup?.limits;
  Object.assign(input("speed"), position.costs ? { min: 0.001, max: limits?.terrainSpeed, step: "any" } : { min: 1, max: limits?.speed, step: 1 });
  showValue(input("speed"), piece.speed);
  showValue(input("weight"), piece.weight ?? 1);
  input("passenger").checked = Boolean(piece.passenger);
}

/** Gives the kind to the piece that it was typed for, whatever is selected by the time it has been checked. */
async function setOtherKind() {
  const { position: before, selected } = state;
  try {
    const { kind } = await askKind(input("other-kind").value);
    const { position } = state;
    const index = position.pieces.length === before.pieces.length ? selected : position.pieces.indexOf(before.pieces[selected]);
    if (index >= 0) edit(withChange(position, index, { kind }));
  } catch (error) {
    update({ notice: capital(messageOf(error)) });
  }
}

/** @param {Setup} setup */
export function setUpInspector({ kinds, limits }) {
  select("kind").append(...kinds.map((kind) => new Option(capital(kind), kind)), new Option("Other…", ""));
  select("kind").onchange = () => {
    const kind = select("kind").value;
    element("other").hidden = kind !== "";
    if (kind) changeSelected({ kind });
  };
  field(input("other-kind"), setOtherKind);
  field(input("speed"), () => changeSelected({ speed: input("speed").valueAsNumber }));
  select("class").onchange = () => changeSelected({ class: select("class").selectedIndex > 0 ? select("class").value : undefined });
  input("weight").max = String(limits.weight);
  field(input("weight"), () => changeSelected({ weight: input("weight").valueAsNumber !== 1 ? input("weight").valueAsNumber : undefined }));
  input("passenger").onchange = () => changeSelected({ passenger: input("passenger").checked });
  button("meet-here").onclick = () => {
    choose(state.position.pieces[state.selected]?.at ?? null);
    canvas.focus();
  };
  button("deselect").onclick = () => update({ selected: -1 });
  button("remove").onclick = () => {
    removePiece(state.selected);
    canvas.focus();
  };
}
