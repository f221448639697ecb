// Times a game's calls on a small and a large map, beside PathFinding.js with one search a unit.
// `.ci/npm bench` runs it. The maps have one wall in twenty, and are the same about their centres.

import assert from "node:assert/strict";
import process from "node:process";
import PF from "pathfinding";
import { loadMap, planTo, solve } from "muster";

/** The least CPU time of a call, in milliseconds, over batches that take half a second in all. */
async function time(call) {
  const now = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;
  let least = Infinity;
  for (const end = now() + 500; now() < end; ) {
    const start = now();
    let calls = 0;
    for (; now() - start < 50; calls++) await call();
    least = Math.min(least, (now() - start) / calls);
  }
  return Number(least.toPrecision(2));
}

for (const side of [128, 2048]) {
  const half = side / 2;
  const isWall = (x, y) => (Math.imul(Math.imul(x - half, 73856093) ^ Math.imul(y - half, 19349663), 0x9e3779b1) >>> 8) % 20 === 7;
  const walls = Array.from({ length: side }, (row, y) => Array.from({ length: side }, (square, x) => Number(isWall(x, y))));
  const map = await loadMap(walls.map((row) => row.map((wall) => ".#"[wall]).join("")).join("\n"));
  const pieces = [];
  for (let i = 0; pieces.length < 8; i++) {
    const at = [half - 15 + ((i * 11) % 30), half - 15 + ((i * i * 7 + i) % 30)];
    if (!isWall(...at)) pieces.push({ at });
  }
  const { meet, cost } = await solve({ pieces }, { map });
  const grid = new PF.Grid(walls);
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const peer = (fresh) => pieces.reduce((sum, { at }) => sum + PF.Util.pathLength(finder.findPath(...at, ...meet, fresh())), 0);
  // A search spoils its grid. The library's docs say to clone it; a thriftier user resets the nodes that were handed out.
  const touched = [];
  const thrifty = Object.assign(Object.create(grid), {
    getNodeAt: (x, y) => (touched.push(grid.nodes[y][x]), touched.at(-1)),
    getNeighbors: (...query) => grid.getNeighbors(...query).map((node) => (touched.push(node), node)),
  });
  const reset = () => {
    for (const node of touched.splice(0)) node.opened = node.closed = node.parent = node.h = undefined;
    return thrifty;
  };
  assert.ok(Math.abs(peer(reset) - cost) < 0.05);
  let changes = 0;
  for (const [name, call] of Object.entries({
    "solve": () => solve({ pieces }, { map }),
    "solve with a spread": () => solve({ pieces }, { map, spread: true }),
    "planTo": () => planTo({ pieces }, meet, { map }),
    "change, and solve": async () => (await map.change([[half + 14, half + 14]], changes++ % 2 ? "wall" : 1), solve({ pieces }, { map })),
    "reach within 8": () => map.reach(pieces[0], 8),
    "at": () => map.at(meet),
    "flowTo": () => map.flowTo([meet]),
    "PathFinding.js, resetting what it touched": () => peer(reset),
    "PathFinding.js, cloning the grid": () => peer(() => grid.clone()),
  })) console.log(`${side}², ${name}: ${await time(call)} ms`);
}
