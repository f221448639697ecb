// .ci/npm runs this in a folder that has the installed package, the examples and
// docs/javascript.md. MUSTER is the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";

const globalsBefore = Object.getOwnPropertyNames(globalThis);
const { loadMap, MusterError, solve } = await import("muster");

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
