// The npm package. types.d.ts documents it; every rule is in the Go code.

import { pathAt } from "./path.js";
import { ask } from "./runtime.js";

/** @import * as api from "./types.js" */
/** @import {Params} from "./runtime.js" */

export class MusterError extends Error {
  name = "MusterError";

  /** @param {{error: string} & api.Fault} refusal */
  constructor({ error, ...fault }) {
    const place = fault.path || [fault.file, fault.line, fault.column].filter(Boolean).join(":");
    super(place ? `${place}: ${error}` : error);
    Object.assign(this, fault);
  }
}

/**
 * The number by which Go knows each loaded map.
 * @type {WeakMap<api.LoadedMap, number>}
 */
const handles = new WeakMap();
const unused = new FinalizationRegistry((handle) => ask("forget-map", [["map", String(handle)]], new Uint8Array()).catch(() => {}));

/** @type {typeof api.solve} */
export async function solve(problem, options = {}) {
  if (typeof problem === "string") return call("solve-one", problem, options);
  if (Object(problem) !== problem) throw new TypeError("solve takes a problem, as an object or as text");
  if (!options.map) return call("solve-one", problem, options);
  // As options, a problem's rules overrule those that the map was loaded with.
  const { costs, diagonal, charge, decimals, layout, ...rest } = problem;
  return call("solve-one", rest, { diagonal, charge, decimals, layout, ...options, costs: { ...costs, ...options.costs } });
}

/** @type {typeof api.planTo} */
export async function planTo(problem, square, options) {
  if (Object(problem) !== problem) throw new TypeError("planTo takes a problem as an object");
  return solve({ ...problem, meetAt: [square] }, options);
}

/** @type {typeof api.loadMap} */
export async function loadMap(files, options = {}) {
  const params = flagsOf(options);
  const named = typeof files === "string" || files instanceof Blob || files instanceof ArrayBuffer || ArrayBuffer.isView(files) ? { "": files } : files;
  const contents = Object.entries(named).map(([name, content]) => {
    const blob = new Blob([/** @type {BlobPart} */ (content)]);
    params.push(["file", `${blob.size}:${name}`]);
    return blob;
  });
  const { handle, ...reply } = jsonOf(await ask("load-map", params, new Uint8Array(await new Blob(contents).arrayBuffer())));
  if (reply.error) throw new MusterError(reply);
  /** @type {Omit<api.LoadedMap, "width" | "height" | "classes" | "notes">} */
  const methods = {
    async change(squares, to) {
      const isTerrain = typeof to === "string" && to !== "wall";
      await call("change", [...squares], isTerrain ? { map, value: to } : { map, costs: { new: to } });
    },
    reach: (piece, budget, given) => call("field", { pieces: [piece] }, { ...given, map, value: String(budget) }),
    flowTo: (goals, { kind, class: itsClass, ...given } = {}) =>
      call("field", { pieces: goals.map((at) => ({ at, kind, class: itsClass })) }, { ...given, map }),
    at: (square) => call("square", [...square], { map }),
    atWorld: (point) => call("square", [...point], { map, world: true }),
    pieces: (objects) => call("pieces", "", { map, objects }),
  };
  const map = Object.freeze({ ...reply, ...methods });
  handles.set(map, handle);
  unused.register(map, handle);
  return map;
}

/**
 * Asks Go, and turns a refusal into an error.
 * @param {string} route
 * @param {string | object} input
 * @param {api.SolveOptions & Record<string, any>} options
 * @returns {Promise<any>}
 */
async function call(route, input, { map, signal, ...options }) {
  const params = flagsOf(options);
  if (map) {
    if (!handles.has(map)) throw new TypeError("the option map takes what loadMap returns");
    params.push(["map", String(handles.get(map))]);
  }
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const answer = await ask(route, params, new TextEncoder().encode(text), signal);
  if (answer.type === "application/octet-stream") return fieldOf(answer.bytes.buffer);
  const reply = jsonOf(answer);
  if (reply?.reason) reply.reason = reply.reason.replace("--skip-unreachable", "the option skipUnreachable");
  if (!reply?.error) return reply;
  // The caller never saw the text of an object, so a column would mean nothing.
  const { line, column, ...refusal } = reply;
  throw new MusterError(text === input || !line || refusal.file ? reply : { ...refusal, path: pathAt(text, column) });
}

/** @param {import("./runtime.js").Reply} reply */
const jsonOf = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {ArrayBuffer} buffer laid out as the Go function field says
 * @returns {api.Field}
 */
function fieldOf(buffer) {
  const [left, top, width, height] = new Int32Array(buffer, 0, 4);
  const costs = new Float64Array(buffer, 16, width * height);
  const next = new Int32Array(buffer, 16 + costs.byteLength);
  /** @param {readonly number[]} square */
  const indexOf = ([x, y]) => (x >= left && x < left + width ? (y - top) * width + x - left : -1);
  return {
    left, top, width, height, costs, next,
    costAt: (square) => costs[indexOf(square)] ?? Infinity,
    nextFrom(square) {
      const index = next[indexOf(square)] ?? -1;
      return index < 0 ? null : [left + (index % width), top + Math.floor(index / width)];
    },
  };
}

/**
 * Spells options as the command's flags: maxCost is max-cost.
 * @param {api.MapOptions} options
 * @returns {Params}
 */
function flagsOf({ costs = {}, ...options }) {
  const cost = Object.entries(costs).flatMap(([terrain, entry]) =>
    Object.entries(entry && typeof entry === "object" ? entry : { default: entry }).map(([name, value]) => `${name}:${terrain}=${value}`),
  );
  return Object.entries({ cost, ...options }).flatMap(([name, values]) => {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return [values ?? []].flat().map((value) => /** @type {Params[0]} */ ([flag, String(value)]));
  });
}
