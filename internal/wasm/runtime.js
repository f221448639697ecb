// Runs muster.wasm on the calling thread. scripts/site puts this file beside it,
// in the static site and in the npm package.

import { scope } from "./wasm_exec.js";

/** @typedef {{type: string, bytes: Uint8Array<ArrayBuffer>}} Reply */
/** @typedef {[name: string, value: string][]} Params */
/**
 * @typedef {object} Program
 * @property {typeof scope.ask} ask
 * @property {Set<(error: Error) => void>} waiting the requests to fail if it exits
 */

/** @type {Promise<Program> | undefined} */
let program;

/** Where the WebAssembly is. A bundler that moves this file may know better. */
export const wasm = { locate: async () => new URL("muster.wasm", import.meta.url) };

/** @returns {Promise<BufferSource>} */
async function download() {
  const url = await wasm.locate();
  // Not an import, which a bundler for browsers would try to follow.
  if (url.protocol === "file:") return Reflect.get(globalThis, "process").getBuiltinModule("node:fs/promises").readFile(url);
  // Not streamed into the compiler, which needs a content type that some hosts do not send.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<Program>} */
async function launch() {
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiate(await download(), go.importObject);
  /** @type {Program["waiting"]} */
  const waiting = new Set();
  go.run(instance).finally(() => {
    program = undefined;
    for (const fail of waiting) fail(new Error("the solver stopped, probably for lack of memory"));
  });
  return { ask: scope.ask, waiting };
}

/**
 * Asks a handler of the Go package app. The program starts on the first request,
 * and again on the next if it has failed.
 * @param {string} route
 * @param {Params} params
 * @param {Uint8Array} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function ask(route, params, body, signal) {
  program ??= launch().catch((error) => {
    program = undefined;
    throw error;
  });
  const { ask: begin, waiting } = await program;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => cancel();
    signal?.addEventListener("abort", abort);
    waiting.add(reject);
    const cancel = begin(route, params, body, (type, bytes) => {
      signal?.removeEventListener("abort", abort);
      waiting.delete(reject);
      if (signal?.aborted) reject(signal.reason);
      else resolve({ type, bytes });
    });
  });
}
