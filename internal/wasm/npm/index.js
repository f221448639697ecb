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
export async function solve(problem, { map, signal, ...options } = {}) {
  const params = flagsOf(options);
  if (map) {
    if (!handles.has(map)) throw new TypeError("the option map takes what loadMap returns");
    params.push(["map", String(handles.get(map))]);
  }
  const isText = typeof problem === "string";
  if (!isText && Object(problem) !== problem) throw new TypeError("solve takes a problem, as an object or as text");
  const text = isText ? problem : JSON.stringify(problem);
  const reply = await askJSON("solve-one", params, new TextEncoder().encode(text), signal);
  if (!reply.error) return reply;
  // The caller never saw the text of an object, so a column would mean nothing.
  const { line, column, ...refusal } = reply;
  throw new MusterError(isText || !line ? reply : { ...refusal, path: pathAt(text, column) });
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
  const { handle, ...reply } = await askJSON("load-map", params, new Uint8Array(await new Blob(contents).arrayBuffer()));
  if (reply.error) throw new MusterError(reply);
  const map = Object.freeze(reply);
  handles.set(map, handle);
  unused.register(map, handle);
  return map;
}

/** @type {(...request: Parameters<typeof ask>) => Promise<any>} */
const askJSON = async (...request) => JSON.parse(new TextDecoder().decode((await ask(...request)).bytes));

/**
 * Spells options as the command's flags: maxCost is max-cost.
 * @param {api.MapOptions & api.SolveOptions} options
 * @returns {Params}
 */
function flagsOf({ costs = {}, ...options }) {
  const cost = Object.entries(costs).flatMap(([terrain, entry]) =>
    Object.entries(typeof entry === "object" ? entry : { default: entry }).map(([name, value]) => `${name}:${terrain}=${value}`),
  );
  return Object.entries({ cost, ...options }).flatMap(([name, values]) => {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return [values ?? []].flat().map((value) => /** @type {Params[0]} */ ([flag, String(value)]));
  });
}
