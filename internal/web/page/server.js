// What the page asks the server, which knows all the rules and all the formats.

import { toJSON } from "./position.js";

/** @import {Position, Square} from "./position.js" */

/** @typedef {{outline: string, detail: string, letter?: string}} Glyph SVG paths in a box of 100 by 100; a letter is centred on (50, 44) */
/**
 * @typedef {object} Setup
 * @property {string[]} kinds
 * @property {Record<string, Glyph>} glyphs
 * @property {{title: string, about: string, text: string}[]} examples
 * @property {{bytes: number, squares: number, side: number, pieces: number, speed: number}} limits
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
 * @property {"move" | "turn"} step whether the pieces go one after another or all at once
 * @property {Track[]} tracks
 * @property {{passenger: number, carrier: number, at: Square, after: number}} [ride] the passenger is carried once it has made `after` moves of its track
 */
/**
 * @typedef {object} Answer
 * @property {Position} position
 * @property {string} [failure] why there is no answer
 * @property {boolean} [feasible]
 * @property {number} [cost]
 * @property {Square} [meet]
 * @property {string} [reason] why the pieces cannot meet
 * @property {number[]} [faults] the pieces that the reason is about
 * @property {Plan} [plan]
 * @property {string} [note] why there is no plan
 */
/** @typedef {{values: Float64Array, least: number, most: number, ties: Square[]}} Heat -1 where there is no meeting */
/** @typedef {{position: Position, heat?: Heat, note?: string}} Costs */
/** @typedef {{input: Blob, name?: string, format?: string, noRide?: boolean, board?: Position, case?: number}} Source */
/** @typedef {{position: Position, cases: number, notes?: string[]}} Reading */

/** A request that the server turned down, with the place in the input if it has one. */
export class Refusal extends Error {
  /** @param {{error: string, line?: number, column?: number, detail?: string, needsBoard?: boolean}} reply */
  constructor(reply) {
    super(reply.error);
    this.reply = reply;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} route
 * @param {RequestInit} [request]
 * @returns {Promise<any>} the reply's JSON, or else its bytes
 */
async function ask(route, request) {
  const response = await fetch(`ui/${route}`, request).catch(() => {
    throw new Error("the server does not answer; is muster serve still running?");
  });
  if (response.headers.get("Content-Type") !== "application/json") {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.arrayBuffer();
  }
  const reply = await response.json();
  if (reply.error) throw new Refusal(reply);
  return reply;
}

/** @type {(route: string, position: Position, signal?: AbortSignal) => Promise<any>} */
const askAbout = (route, position, signal) => ask(route, { method: "POST", body: toJSON(position), signal });

/** @type {() => Promise<Setup>} */
export const askSetup = () => ask("setup");

/** @type {(name: string) => Promise<{kind: string, glyph: Glyph}>} */
export const askKind = (name) => ask(`kind?${new URLSearchParams({ name })}`);

/** @type {(position: Position, format: string) => Promise<ArrayBuffer>} */
export const askExport = (position, format) => askAbout(`export?format=${format}`, position);

/**
 * @param {Position} position
 * @param {Square | null} meet the square to meet on, or null for the best
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function askAnswer(position, meet, signal) {
  try {
    return { ...(await askAbout("solve", meet ? { ...position, meetAt: [meet] } : position, signal)), position };
  } catch (error) {
    return { position, failure: messageOf(error) };
  }
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Costs>}
 */
export async function askCosts(position, signal) {
  try {
    const numbers = new Float64Array(await askAbout("costs", position, signal));
    const [least, most] = numbers;
    const values = numbers.subarray(2);
    /** @type {Square[]} */
    const ties = [];
    for (let i = values.indexOf(least); i >= 0; i = values.indexOf(least, i + 1)) {
      ties.push([i % position.width, Math.floor(i / position.width)]);
    }
    return { position, heat: { values, least, most, ties } };
  } catch (error) {
    return { position, note: messageOf(error) };
  }
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export function askReading({ input, format = "auto", noRide = false, board, case: number = 1 }, signal) {
  const head = new Blob(board ? [toJSON({ ...board, pieces: [] })] : []);
  const query = `format=${format}&no-ride=${noRide}&case=${number}&board-bytes=${head.size}`;
  return ask(`read?${query}`, { method: "POST", body: new Blob([head, input]), signal });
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
