// The list of pieces with their routes, and the controls for the selected one.

import { changeSelected, choose, edit, removePiece } from "./actions.js";
import { canvas, reveal } from "./camera.js";
import { button, create, element, input, select, setAvailable, setText } from "./dom.js";
import { glyphIcon } from "./glyphs.js";
import { withChange } from "./position.js";
import { askKind, messageOf } from "./server.js";
import { memo, shownAnswer, state, update } from "./state.js";
import { capital, count, number, pieceName, squareName } from "./words.js";

/** @import {Piece, Position} from "./position.js" */
/** @import {Answer, Plan, Setup} from "./server.js" */

const mostListed = 64;
const mostMovesSpelled = 40;

/** @type {(position: Position, plan: Plan, index: number) => [moves: string, route: string]} */
function routeWords(position, { tracks, ride }, index) {
  const rides = ride?.passenger === index;
  const moves = tracks[index].moves.slice(0, rides ? ride.after : undefined).filter((move) => move.length > 0);
  const stops = moves.slice(0, mostMovesSpelled).map((move) => move.map((square) => squareName(position, square)).join("-"));
  const route = [squareName(position, tracks[index].from), ...stops].join(" → ") + (moves.length > stops.length ? " …" : "");
  return [count(moves.length, "move"), route + (rides ? ", then rides" : ride?.carrier === index ? ", as the carrier" : "")];
}

/** @type {(position: Position, answer: Answer | null, index: number) => HTMLElement} */
function row(position, answer, index) {
  const piece = position.pieces[index];
  const fresh = answer?.position === position ? answer : null;
  const [moves, route] = fresh?.plan ? routeWords(position, fresh.plan, index) : ["", squareName(position, piece.at)];
  const fault = fresh?.faults?.includes(index);
  const entry = create(
    "button",
    { value: String(index), className: fault ? "fault" : "", ariaPressed: String(index === state.selected) },
    glyphIcon(piece.kind, piece.passenger),
    create("span", { className: "name" }, pieceName({ ...piece, kind: capital(piece.kind) }) + (piece.passenger ? ", passenger" : "")),
    create("span", { className: "moves" }, fault ? "at fault" : moves),
    create("span", { className: "route" }, route),
  );
  entry.onclick = () => {
    update({ selected: index === state.selected ? -1 : index, cursor: piece.at });
    reveal(piece.at);
  };
  return create("li", {}, entry);
}

/** @type {(position: Position, answer: Answer | null, selected: number, glyphs: unknown) => void} */
const showList = memo((position, answer, selected) => {
  const total = position.pieces.length;
  const wanted = [...(answer?.position === position ? (answer.faults ?? []) : []), selected];
  const listed = new Set([...wanted.filter((i) => i >= mostListed), ...position.pieces.slice(0, mostListed).keys()]);
  const list = element("pieces");
  const focused = list.querySelector(":focus")?.getAttribute("value");
  list.replaceChildren(...Array.from(listed, (i) => row(position, answer, i)));
  const refocus = list.querySelector(`[value="${focused}"]`);
  if (refocus instanceof HTMLElement) refocus.focus();
  setText("pieces-title", total ? `Pieces (${number(total)})` : "Pieces");
  setText("unlisted", total > listed.size ? `${number(total - listed.size)} more are on the board.` : "");
  setAvailable("clear", total > 0);
});

const showInspector = memo((/** @type {Piece | undefined} */ piece) => {
  element("inspector").hidden = !piece;
  if (!piece) return;
  const named = state.setup?.kinds.includes(piece.kind);
  setText("inspected", `The ${pieceName(piece)} on ${squareName(state.position, piece.at)}`);
  select("kind").value = named ? piece.kind : "";
  element("other").hidden = Boolean(named);
  input("other-kind").value = piece.kind;
  input("speed").valueAsNumber = piece.speed;
  input("passenger").checked = Boolean(piece.passenger);
});

export function showPieces() {
  const { position, selected, setup } = state;
  showList(position, shownAnswer(), selected, setup?.glyphs);
  showInspector(position.pieces[selected]);
}

async function setOtherKind() {
  const piece = state.position.pieces[state.selected];
  try {
    const { kind } = await askKind(input("other-kind").value);
    const index = state.position.pieces.indexOf(piece);
    if (index >= 0) edit(withChange(state.position, index, { kind }));
  } catch (error) {
    update({ notice: capital(messageOf(error)) });
  }
}

/** @param {Setup} setup */
export function setUpPieces({ kinds, limits }) {
  select("kind").append(...kinds.map((kind) => new Option(capital(kind), kind)), new Option("Other…", ""));
  select("kind").onchange = () => {
    const kind = select("kind").value;
    element("other").hidden = kind !== "";
    if (kind) changeSelected({ kind });
  };
  input("other-kind").onchange = setOtherKind;
  input("speed").max = String(limits.speed);
  input("speed").oninput = () => input("speed").validity.valid && changeSelected({ speed: input("speed").valueAsNumber });
  input("speed").onchange = () => input("speed").reportValidity();
  input("passenger").onchange = () => changeSelected({ passenger: input("passenger").checked });
  button("meet-here").onclick = () => {
    choose(state.position.pieces[state.selected]?.at ?? null);
    update({ selected: -1 }); // its mark would hide the meeting square's
    canvas.focus();
  };
  button("remove").onclick = () => {
    removePiece(state.selected);
    canvas.focus();
  };
  button("clear").onclick = () => state.position.pieces.length > 0 && edit({ ...state.position, pieces: [] }, { selected: -1 });
}
