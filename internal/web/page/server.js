// What the page asks the Go code, which knows all the rules and all the formats.
// That runs in muster serve or in a worker, and only transport.js knows which.

import { fromJSON, hasSites, toJSON } from "./position.js";
import { state, update } from "./state.js";
import { send } from "./transport.js";

/** @import {Position, Square} from "./position.js" */
/** @import {Params} from "./transport.js" */

/** @typedef {{outline: string, detail: string, letter?: string}} Glyph SVG paths in a box of 100 by 100; a letter is centred on (50, 44) */
/**
 * @typedef {object} Setup
 * @property {string[]} kinds
 * @property {Record<string, Glyph>} glyphs
 * @property {Record<"bytes" | "squares" | "side" | "pieces" | "speed" | "weight" | "classes" | "best" | "sites" | "terrainSpeed", number>} limits
 */
/**
 * One piece's part in a plan. It makes moves[i] in step start + i; an empty move is a wait.
 * @typedef {object} Track
 * @property {Square} from
 * @property {number} start
 * @property {Square[][]} moves
 */
/**
 * @typedef {object} Plan
 * @property {number} steps
 * @property {"move" | "turn" | "jump"} step a move of one piece, a move of each, or on terrain a jump of each
 * @property {Track[]} tracks
 * @property {{passenger: number, carrier: number, at: Square, after: number}} [ride] the passenger is carried once it has made `after` moves of its track
 */
/**
 * @typedef {object} Answer
 * @property {Position} position
 * @property {string} [failure] why there is no answer
 * @property {boolean} [retry] whether asking again may help
 * @property {boolean} [unreadable] whether the position is no valid problem
 * @property {boolean} [feasible]
 * @property {number} [cost]
 * @property {number} [then] the cost by the second of two objectives
 * @property {"move" | "turn" | "cost"} [unit] what the cost counts
 * @property {number[]} [pieceCosts] on terrain, each route's cost before its weight
 * @property {{cost: number, then?: number, meet: Square}[]} [best] the answer first
 * @property {Square} [meet]
 * @property {[number, number]} [lonlat] of the meeting, if the map's projection is known
 * @property {number} [spread] the cost of reaching a square each
 * @property {Site[]} [sites] in place of a meeting: the existing ones, and then the new
 * @property {number} [bound] no sites cost less
 * @property {number} [within] the weight that is within the position's limit of a site
 * @property {number[]} [siteOf] for each piece an index of the sites, or -1
 * @property {string} [reason] why the pieces cannot meet
 * @property {number[]} [faults] the pieces to blame
 * @property {Plan} [plan]
 * @property {string} [note] why there is no plan
 */
/** @typedef {{meet: Square, lonlat?: [number, number], existing?: boolean, weight: number}} Site */
/**
 * The cost of meeting on each square, or of going from it to the nearest site, which is then in catchments. Both are -1 where there is none.
 * @typedef {{values: Float64Array, least: number, most: number, ties: Square[], catchments?: Float64Array}} Heat
 */
/** @typedef {{position: Position, heat?: Heat, note?: string, retry?: boolean}} Costs */
/** @typedef {Record<string, Record<string, number | "wall">>} CostTable by terrain, then by class */
/**
 * @typedef {object} Source
 * @property {File[]} files all that was opened together: a problem, or a map with its companions, costs and pieces
 * @property {Position} [current] the position in view, for pieces without a board
 * @property {Record<string, string>} [roles] of the files that the user has given one, by name
 * @property {number} [case]
 * @property {CostTable} [costs] for the map's terrains, by name
 * @property {Record<string, string>} [options] flags of muster solve, and "on-board", which insists on the current board
 */
/**
 * @typedef {object} Reading
 * @property {Position} position
 * @property {number} cases
 * @property {string[]} notes
 * @property {Record<string, string>} roles what each file was taken for, by its name
 * @property {boolean} onBoard whether the board is that of the position in view
 * @property {Points} [points] if the pieces came as a list of places
 */
/** @typedef {{format: string, world: boolean, skipped?: {Indexes: number[], Weight: number}, header?: string[], first?: string[]}} Points the columns, and the first row */

/**
 * @typedef {object} Fault
 * @property {string} error
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [detail] the line with a caret, and any hint
 * @property {boolean} [unreadable]
 * @property {string} [missing] a file that a map names, to be added to the source
 * @property {{name: string, squares: number}[]} [unpriced] terrains to be added to the source's costs
 */

/** A request that the Go code turned down. Asking again will not help. */
export class Refusal extends Error {
  /** @param {Fault} reply */
  constructor(reply) {
    super(reply.error);
    this.reply = reply;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {Record<string, string>} what the user is told of a request that takes a while */
const doing = { read: "Reading…", solve: "Solving…", costs: "Colouring the map…", export: "Exporting…" };

/**
 * @param {string} route
 * @param {Params} params
 * @param {BlobPart[]} parts of the body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} the reply's JSON, or else its bytes
 */
async function ask(route, params = [], parts = [], signal = undefined) {
  const job = { what: doing[route] ?? "Starting…" };
  update({ jobs: [...state.jobs, job] });
  const { json, bytes } = await send(route, params, new Blob(parts), signal).finally(() => update({ jobs: state.jobs.filter((each) => each !== job) }));
  if (!json) return bytes;
  const reply = JSON.parse(new TextDecoder().decode(bytes));
  if (reply.error) throw new Refusal(reply);
  return reply;
}

/** @type {(values: Record<string, unknown>) => Params} */
const paramsOf = (values) => Object.entries(values).map(([name, value]) => [name, String(value)]);

/** @type {() => Promise<Setup>} */
export const askSetup = () => ask("setup");

/** @type {(name: string) => Promise<{kind: string, glyph: Glyph}>} */
export const askKind = (name) => ask("kind", paramsOf({ name }));

/**
 * What is wanted beside the least cost, as flags of muster solve. Sites have no ranking and no spread.
 * @type {(position: Position, wanted: typeof state.shortlist) => Params}
 */
const question = (position, { best, spread, apart }) =>
  hasSites(position) ? [] : paramsOf({ ...(best > 1 && { best, apart }), ...(spread && { spread, apart }) });

/** @type {(position: Position, as: string, meet: Square | null) => Promise<ArrayBuffer>} */
export const askExport = (position, as, meet) =>
  ask("export", [...paramsOf({ as, meet: meet ?? "" }), ...question(position, { ...state.shortlist, ...(meet && { best: 1 }) })], [toJSON(position)]);

/**
 * @param {Position} position
 * @param {Square | null} meet the square to meet on, or null for the best
 * @param {AbortSignal} signal
 * @param {typeof state.shortlist} wanted
 * @returns {Promise<Answer>}
 */
export async function askAnswer(position, meet, signal, wanted) {
  try {
    const problem = toJSON(meet ? { ...position, meetAt: [{ at: meet }] } : position);
    return { ...(await ask("solve", question(position, wanted), [problem], signal)), position };
  } catch (error) {
    return { position, failure: messageOf(error), retry: !(error instanceof Refusal), unreadable: error instanceof Refusal && error.reply.unreadable };
  }
}

/**
 * @param {Answer} answer
 * @param {AbortSignal} signal
 * @returns {Promise<Costs>}
 */
export async function askCosts({ position, sites }, signal) {
  try {
    const asked = sites ? { ...position, sites: 0, meetAt: [], existing: sites.map(({ meet }) => ({ at: meet })) } : position;
    const numbers = new Float64Array(await ask("costs", [], [toJSON(asked)], signal));
    const [least, most] = numbers;
    const values = numbers.subarray(2, 2 + position.width * position.height);
    if (sites) return { position, heat: { values, least, most, ties: [], catchments: numbers.subarray(2 + values.length) } };
    /** @type {Square[]} */
    const ties = [];
    for (let i = values.indexOf(least); i >= 0; i = values.indexOf(least, i + 1)) {
      ties.push([i % position.width, Math.floor(i / position.width)]);
    }
    return { position, heat: { values, least, most, ties } };
  } catch (error) {
    return { position, note: messageOf(error), retry: !(error instanceof Refusal) };
  }
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function askReading({ files, current, case: number = 1, costs = {}, roles = {}, options }, signal) {
  const inView = new Blob(current ? [toJSON({ ...current, pieces: [], meetAt: [], existing: [], sites: undefined, within: undefined, objective: "total" })] : []);
  const params = paramsOf({ ...options, case: number, "board-bytes": inView.size });
  for (const { size, name } of files) params.push(["file", `${size}:${name}`]);
  for (const [name, role] of Object.entries(roles)) if (role) params.push(["role", `${role}:${name}`]);
  for (const [terrain, prices] of Object.entries(costs)) {
    for (const [name, cost] of Object.entries(prices)) params.push(["cost", `${name}:${terrain}=${cost}`]);
  }
  const reading = await ask("read", params, [inView, ...files], signal);
  return { ...reading, notes: reading.notes ?? [], position: fromJSON(reading.position) };
}

/**
 * Returns a function that calls off the work under its last signal and gives a
 * new one. Dropping every reply whose signal is aborted keeps late ones out.
 */
export function newestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
