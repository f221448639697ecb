// A game loop on the Tiled example. In the folder examples, install the package and Vite,
// run `npx vite`, and open /game/.
import { loadMap, planTo, solve } from "muster";

const ZOOM = 2; // the canvas's pixels to one of the map's
const TILE = 16;
const COLOURS = { grass: "#9c6", road: "#dc9", water: "#59d", forest: "#485", hill: "#b85", bridge: "#a74" };

const level = await fetch(new URL("../skirmish.tmx", import.meta.url));
const map = await loadMap(await level.blob(), { costProperty: "horse:horseCost" });
const units = (await map.pieces("unit")).map((piece) => ({ piece, path: [], wait: 0 }));
const squares = []; // what each square is, in reading order
for (let y = 0; y < map.height; y++) for (let x = 0; x < map.width; x++) squares.push(await map.at([x, y]));

const canvas = Object.assign(document.querySelector("canvas"), { width: map.width * TILE * ZOOM, height: map.height * TILE * ZOOM });
const pen = canvas.getContext("2d");
const status = document.querySelector("[role=status]");
const infoAt = ([x, y]) => squares[y * map.width + x];
const unitOn = (square) => units.find(({ piece }) => String(piece.at) === String(square));
const pointedAt = (event) => map.atWorld([event.offsetX / ZOOM, event.offsetY / ZOOM]);
let goal, range, marching;

// Gives each unit a square of its own round the goal, or without one round the best rally point.
async function march() {
  const squad = { pieces: units.map(({ piece }) => piece), objective: "makespan,total" };
  const options = { map, spread: true };
  const plan = await (goal ? planTo(squad, goal, options) : solve(squad, options));
  units.forEach((unit, i) => (unit.path = plan.feasible ? plan.routes[i].flat() : []));
  status.textContent = plan.feasible ? `Marching to ${plan.meet}` : plan.reason;
  marching = plan.feasible;
}

canvas.addEventListener("click", async (event) => {
  const clicked = await pointedAt(event);
  if (!clicked) return;
  const { square, cost } = clicked;
  if (event.shiftKey && !unitOn(square)) {
    await map.change([square], cost === "wall" ? "road" : "wall");
    Object.assign(infoAt(square), await map.at(square));
    if (String(square) === String(goal)) goal = undefined;
  } else if (cost !== "wall") {
    goal = square;
  }
  await march();
});

canvas.addEventListener("pointermove", async (event) => {
  const unit = unitOn((await pointedAt(event))?.square);
  range = unit && (await map.reach(unit.piece, 4 * unit.piece.speed));
});

function frame(now) {
  for (const unit of units) {
    if (unit.path.length === 0 || now < unit.wait) continue;
    unit.piece.at = unit.path.shift();
    unit.wait = now + (100 * infoAt(unit.piece.at).costs[unit.piece.class]) / unit.piece.speed;
  }
  if (marching && units.every(({ path }) => path.length === 0)) {
    status.textContent = `Arrived: ${units.map(({ piece }) => `${piece.name} on ${piece.at}`).join("; ")}`;
    marching = false;
  }
  pen.setTransform(ZOOM, 0, 0, ZOOM, 0, 0);
  for (const { square, world: [x, y], terrain, cost } of squares) {
    pen.fillStyle = cost === "wall" && terrain !== "water" ? "#444" : COLOURS[terrain];
    pen.fillRect(x - TILE / 2, y - TILE / 2, TILE, TILE);
    pen.fillStyle = "#fff8";
    if (range?.costAt(square) < Infinity) pen.fillRect(x - TILE / 2, y - TILE / 2, TILE, TILE);
  }
  Object.assign(pen, { fillStyle: "#000", font: "bold 12px sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const { piece } of units) pen.fillText(piece.name.slice(0, 2), ...infoAt(piece.at).world);
  requestAnimationFrame(frame);
}

await march();
requestAnimationFrame(frame);
