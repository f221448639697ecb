// .ci/npm runs this in a folder that has the installed package, the examples and
// docs/javascript.md. MUSTER is the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";

const globalsBefore = Object.getOwnPropertyNames(globalThis);
const { loadMap, MusterError, planTo, solve } = await import("muster");

const command = (input, ...flags) =>
  execFileSync(process.env.MUSTER, ["solve", "--plan", ...flags], { input, encoding: "utf8", stdio: "pipe" })
    .trim().split("\n").map((line) => ({ ...JSON.parse(line), case: 1 }));
const example = (name) => readFileSync(`examples/${name}`);

let seed = 1;
const below = (n) => (seed = (seed * 48271) % 0x7fffffff) % n;
const pick = (...choices) => choices[below(choices.length)];
const times = (n, make) => Array.from({ length: n }, make);

function randomProblem() {
  const [width, height, terrain] = [2 + below(70), 2 + below(12), pick(false, true)];
  const layout = terrain ? pick("square", "square", "odd-r", "even-q") : "square";
  const squares = times(height, () => times(width, () => pick(..."....#", ...(terrain ? "f3" : ""))));
  const pieces = times(1 + below(6), () => {
    const at = [below(width), below(height)];
    squares[at[1]][at[0]] = ".";
    const kind = layout === "square" ? pick("knight", "king", "king", "queen", "wazir") : "wazir";
    return { at, kind, speed: pick(1, 2, 7), ...(terrain && { class: pick("default", "horse") }) };
  });
  Object.assign(pieces[0], pick({}, { passenger: true }, { weight: 5 }));
  const rules = { costs: { f: { default: 1.5, horse: 4 } }, layout, turns: pick(false, true), charge: pick("entered", "mean") };
  if (layout === "square") rules.diagonal = pick(1, "sqrt2");
  const objective = pick("total", "makespan", "makespan,total", "total,makespan");
  return { rows: squares.map((row) => row.join("")), pieces, objective, cornerCutting: pick(false, true), ...(terrain && rules) };
}

test("random problems get the command's answers and plans", async () => {
  const problems = times(200, randomProblem);
  const lines = problems.map((problem) => JSON.stringify(problem)).join("\n");
  assert.deepEqual(await Promise.all(problems.map((problem) => solve(problem))), command(lines));
  assert.deepEqual(await Promise.all(problems.map((problem) => solve(problem, { best: 3, apart: 2 }))), command(lines, "--best=3", "--apart=2"));
});

test("several sites are the command's too", async () => {
  const problems = times(40, randomProblem).map((problem) => ({
    ...problem,
    pieces: problem.pieces.map((piece) => ({ ...piece, passenger: false })),
    existing: [{ at: problem.pieces[0].at, name: "old" }],
    objective: pick("total", "coverage"),
    sites: problem.rows.join("").replaceAll("#", "").length > 2 ? 2 : 0,
    within: 3,
  }));
  const answers = await Promise.all(problems.map((problem) => solve(problem)));
  assert.deepEqual(answers, command(problems.map((problem) => JSON.stringify(problem)).join("\n")));
  assert.ok(answers.some((answer) => answer.sites?.length === 3 && answer.sites[0].name === "old"));
});

test("text may be in any format, but holds one case", async () => {
  assert.deepEqual([await solve(example("camelot.txt").toString())], command(example("camelot.txt")));
  await assert.rejects(solve("D4A3\nH8A1\n"), /one problem/);
});

test("a map is kept between calls", async () => {
  const keep = await loadMap(example("keep.map"), { kind: "king" });
  const files = { "warehouse.yaml": example("warehouse.yaml"), "warehouse.pgm": example("warehouse.pgm") };
  const warehouse = await loadMap(files, { radius: 0.3 });
  for (const x of [0, 4, 9]) {
    const problem = { pieces: [{ at: [x, 0] }, { at: [0, 6] }] };
    assert.deepEqual([await solve(problem, { map: keep })], command(JSON.stringify(problem), "--map=examples/keep.map", "--kind=king"));
  }
  const robots = example("robots.csv").toString();
  assert.deepEqual([await solve(robots, { map: warehouse, world: true })], command(robots, "--map=examples/warehouse.yaml", "--radius=0.3", "--world"));
});

test("a spread is the command's", async () => {
  const problems = times(60, randomProblem).filter(({ pieces }) => !pieces[0].passenger);
  const lines = problems.map((problem) => JSON.stringify(problem)).join("\n");
  const results = await Promise.all(problems.map((problem) => solve(problem, { spread: true, apart: 2 })));
  assert.deepEqual(results, command(lines, "--spread", "--apart=2"));
  assert.ok(results.some(({ places }) => places?.length > 1));
});

const corridor = () => loadMap("..D.f\n", { kind: "wazir", costs: { D: 1, f: { default: 2.5, horse: 4 } } });
const ends = { pieces: [{ at: [0, 0] }, { at: [4, 0] }], meetAt: [[4, 0]] };

test("costs that come with a call hold for that call", async () => {
  const map = await corridor();
  assert.equal((await solve({ ...ends, costs: { D: "wall" } }, { map })).feasible, false);
  assert.equal((await solve(ends, { map, costs: { D: 7 } })).cost, 11.5);
  assert.equal((await map.reach(ends.pieces[0], 9, { costs: { D: "wall" } })).width, 2);
  await assert.rejects(solve(JSON.stringify({ ...ends, costs: { D: "wall" } }), { map }), { detail: /the option costs/ });
  assert.equal((await solve(ends, { map })).cost, 5.5);
});

test("changed squares stay changed, under any later rules", async () => {
  const [map, other] = [await corridor(), await corridor()];
  await map.change([[2, 0]], "wall");
  assert.equal((await solve(ends, { map })).feasible, false);
  assert.equal((await solve(ends, { map, costs: { f: 3 } })).feasible, false);
  assert.equal((await solve(ends, { map: other })).cost, 5.5);
  await map.change([[1, 0], [2, 0]], "f");
  assert.equal((await solve(ends, { map, costs: { f: 3 } })).cost, 10);
  assert.equal((await solve({ ...ends, objective: "makespan" }, { map })).cost, 8.5);
  await map.change([[1, 0]], { horse: "wall" });
  await assert.rejects(map.change([[2, 0], [5, 0]], 9), /off the board/);
  assert.deepEqual(await map.at([1, 0]), { square: [1, 0], world: [1, 0], terrain: ".", cost: 1, costs: { default: 1, horse: "wall" } });
  assert.deepEqual(await map.at([2, 0]), { square: [2, 0], world: [2, 0], terrain: "f", cost: 2.5, costs: { default: 2.5, horse: 4 } });

  const walls = await loadMap(".#.\n");
  await walls.change([[1, 0]], ".");
  for (const kind of [undefined, "wazir"]) assert.equal((await planTo({ pieces: [{ at: [1, 0], kind }] }, [2, 0], { map: walls })).cost, 1);
});

test("a Tiled level gives its pieces, its coordinates, ranges and flow fields", async () => {
  const map = await loadMap(example("skirmish.tmx"), { costProperty: "horse:horseCost" });
  const pieces = await map.pieces("unit");
  assert.deepEqual([await solve({ pieces }, { map })], command("", "--map=examples/skirmish.tmx", "--cost-property=horse:horseCost", "--objects=unit"));
  assert.deepEqual(await map.atWorld([113, 79]), { square: [7, 4], world: [120, 72], terrain: "bridge", cost: 1, costs: { default: 1, horse: 1 } });
  assert.deepEqual([await map.atWorld([-1, 0]), await map.at([16, 0])], [null, null]);

  const rider = { ...pieces.find(({ name }) => name === "herald"), speed: 1 };
  const [range, flow] = [await map.reach(rider, 6), await map.flowTo([rider.at], { class: "horse" })];
  assert.ok(range.costs instanceof Float64Array && range.next instanceof Int32Array && range.left > 0);
  for (let i = 0; i < flow.costs.length; i++) {
    const at = [i % map.width, Math.floor(i / map.width)];
    const open = (await map.at(at)).costs.horse !== "wall";
    const there = open ? (await planTo({ pieces: [rider] }, at, { map })).cost : Infinity;
    const back = open ? (await planTo({ pieces: [{ ...rider, at }] }, rider.at, { map })).cost ?? Infinity : Infinity;
    assert.deepEqual([range.costAt(at), flow.costs[i]], [there <= 6 ? there : Infinity, back]);
    for (const field of [range, flow]) {
      const next = field.nextFrom(at);
      assert.ok(next ? field.costAt(next) < field.costAt(at) : [0, Infinity].includes(field.costAt(at)));
    }
  }
});

test("errors name options, and never flags", async () => {
  const islands = { rows: [".#.#."], pieces: [0, 2, 4].map((x) => ({ at: [x, 0], kind: "king" })), sites: 2 };
  assert.match((await solve(islands)).reason, /the option skipUnreachable$/);
  const map = await corridor();
  for (const [attempt, words] of [
    [() => loadMap("..\n", { maxCost: -1 }), /the option maxCost/],
    [() => loadMap(".f\n"), /the option costs/],
    [() => solve(ends, { map, costs: { D: 0 } }), /the option costs/],
    [() => solve(ends, { map, noCornerCuting: true }), /no option "noCornerCuting"/],
    [() => solve(ends, { map, apart: 2 }), /the option spread/],
    [() => solve(ends, { map, world: true }), /the option world/],
    [() => solve({ pieces: [] }), /the option map/],
    [() => solve({ pieces: [{ at: [0, 0], class: "boat" }] }, { map }), /the option costProperty/],
    [() => map.change([[0, 0]], "lava"), /terrain "lava"/],
    [() => map.change([0, 0], 2), /list of/],
    [() => map.change([[0, 0]], { hrose: 2 }), /horse/],
    [() => map.at([0.5, 0]), /whole numbers/],
    [() => map.reach({ at: [0, 0] }), /budget/],
    [() => map.flowTo([]), /goal/],
    [() => map.pieces("Party"), /only Tiled maps/],
  ]) {
    await assert.rejects(attempt, ({ message, detail }) => {
      assert.match(message + detail, words);
      assert.doesNotMatch(message + detail, /--[a-z]|parameter|flag/);
      return true;
    });
  }
});

test("bad input throws an error with its place", async () => {
  const board = { width: 8, height: 8 };
  for (const [attempt, place] of [
    [() => solve({ ...board, pieces: [{ at: "a1", name: '😀{",' }, { at: [9, 9] }] }), { path: "pieces[1].at", message: /off the board/ }],
    [() => solve({ ...board, pieces: [{ at: "a1", knid: "king" }] }), { path: "pieces[0].knid", detail: /kind/ }],
    [() => solve({ rows: ["..", "."], pieces: [] }), { path: "rows[1]" }],
    [() => solve("8 8\nD 4\nA 9\n"), { line: 3, column: 1 }],
    [() => solve({ ...board, pieces: [] }, { bset: 2 }), { message: /bset/ }],
    [() => loadMap({ "warehouse.yaml": example("warehouse.yaml") }), { file: "warehouse.yaml", missing: "warehouse.pgm" }],
    [() => loadMap(".ff\n..~\n", { costs: { "~": "wall" } }), { unpriced: [{ name: "f", squares: 2 }] }],
  ]) {
    await assert.rejects(attempt, MusterError);
    await assert.rejects(attempt, place);
  }
});

test("a long solve lets other work run, and can be stopped", async () => {
  // Every piece has a kind of its own, and so needs searches of its own.
  const pieces = times(2000, (_, i) => ({ at: [below(4096), below(4096)], kind: `wazir+leaper-${1 + (i % 64)}-${1 + (i >> 6)}` }));
  const controller = new AbortController();
  const long = solve({ width: 4096, height: 4096, pieces }, { signal: controller.signal });
  await new Promise((resolve) => setTimeout(resolve, 200));
  assert.equal((await solve("3 3 A1 A1 C2")).cost, 1);
  controller.abort();
  await assert.rejects(long, { name: "AbortError" });
});

test("the examples in the docs print what they say", () => {
  const programs = [...readFileSync("javascript.md", "utf8").matchAll(/^```js\n([^]*?)^```/gm)];
  assert.notEqual(programs.length, 0);
  for (const [, program] of programs) {
    writeFileSync("example.js", program);
    const said = [...program.matchAll(/\/\/ prints (.*\n)/g)].map((match) => match[1]).join("");
    assert.equal(execFileSync(process.execPath, ["example.js"], { encoding: "utf8" }), said);
  }
});

test("nothing is made global", () => {
  assert.deepEqual(Object.getOwnPropertyNames(globalThis).filter((name) => !globalsBefore.includes(name)), []);
});
