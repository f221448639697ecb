// The list of pieces with their routes.

import { edit } from "./actions.js";
import { reveal } from "./camera.js";
import { button, create, element, itemsOf, press, setAvailable, setText } from "./dom.js";
import { glyphIcon } from "./glyphs.js";
import { piecesOf } from "./position.js";
import { siteName } from "./sites.js";
import { memo, shownAnswer, state, update } from "./state.js";
import { capital, count, number, pieceName, squareName } from "./words.js";
import { isPlace, placeName } from "./world.js";

/** @import {Piece, Position} from "./position.js" */
/** @import {Answer, Plan} from "./server.js" */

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

/** @param {Piece} piece */
function title(piece) {
  const { weight = 1, passenger } = piece;
  const traits = [piece.class !== "default" && piece.class, weight !== 1 && `weight ${number(weight)}`, passenger && "passenger"];
  return [pieceName({ ...piece, kind: capital(piece.kind) }), ...traits].filter(Boolean).join(", ");
}

function emptyRow() {
  const entry = create("button", {});
  entry.onclick = () => {
    const index = Number(entry.value);
    const piece = state.position.pieces[index];
    if (!piece) return;
    update({ selected: index === state.selected ? -1 : index, cursor: piece.at });
    reveal(piece.at);
  };
  return create("li", {}, entry);
}

/** @type {(row: HTMLElement, position: Position, answer: Answer | null, piece: Piece, index: number) => void} */
function fillRow(row, position, answer, piece, index) {
  const [moves, route] = answer?.plan && !isPlace(position) ? routeWords(position, answer.plan, index) : ["", placeName(position, piece.at)];
  const cost = answer?.unit === "cost" && answer.siteOf?.[index] !== -1 ? answer.pieceCosts?.[index] : undefined;
  const site = answer?.siteOf?.[index] ?? -1;
  const fault = answer?.faults?.includes(index);
  Object.assign(row.children[0], { value: index, className: fault ? "fault" : "" }).replaceChildren(
    glyphIcon(piece.kind, piece.passenger),
    create("span", { className: "name" }, title(piece)),
    create("span", { className: "moves" }, fault ? "at fault" : cost === undefined ? moves : position.unit ? `${number(cost)} ${position.unit}` : `costs ${number(cost)}`),
    create("span", { className: "route" }, answer && site >= 0 ? `to ${siteName(answer, site)}` : route),
  );
}

/** @type {(position: Position, answer: Answer | null, selected: number, glyphs: unknown) => void} */
const showList = memo((position, answer, selected) => {
  const total = position.pieces.length;
  const wanted = [...(answer?.faults ?? []), selected];
  const listed = [...new Set([...wanted.filter((i) => i >= mostListed), ...position.pieces.slice(0, mostListed).keys()])];
  const pieces = piecesOf(position);
  itemsOf(element("pieces"), listed.length, emptyRow).forEach((row, i) => fillRow(row, position, answer, pieces[listed[i]], listed[i]));
  setText("pieces-title", total ? `Pieces (${number(total)})` : "Pieces");
  setText("unlisted", total > listed.length ? `${number(total - listed.length)} more are on the board.` : "");
  setAvailable("clear", total > 0);
});

export function showPieces() {
  const { position, selected, setup } = state;
  const answer = shownAnswer();
  showList(position, answer?.position === position ? answer : null, selected < mostListed ? -1 : selected, setup?.glyphs);
  press("pieces", String(selected));
  // A route stays spelled out until the list changes: folding it would move the rows below from under the pointer.
  element("pieces").querySelector("[aria-pressed=true]")?.classList.add("unfolded");
}

button("clear").onclick = () => state.position.pieces.length > 0 && edit({ ...state.position, pieces: [] }, { selected: -1 });
