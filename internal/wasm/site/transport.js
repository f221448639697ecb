// Carries the page's requests to a worker that runs the Go code. In the static
// site it takes the place of the file that carries them to muster serve.

/** @import {Params} from "./runtime.js" */
/** @typedef {{route: string, params: Params, body: Blob}} Request */
/** @typedef {{json: boolean, bytes: ArrayBuffer}} Reply */

/** @type {Map<number, (outcome: {reply?: Reply, failure?: string}) => void>} */
const waiting = new Map();
let lastId = 0;

/** @type {Worker | undefined} */
let worker;

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => waiting.get(data.id)?.(data);
  started.onerror = () => {
    started.terminate();
    worker = undefined;
    for (const settle of waiting.values()) settle({ failure: "the solver could not be loaded" });
  };
  return started;
}

/**
 * Throws if there is no answer. A refusal of the input is an answer.
 * @param {string} route
 * @param {Params} params
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export function send(route, params, body, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    const cancel = () => worker?.postMessage({ id });
    signal?.addEventListener("abort", cancel);
    waiting.set(id, ({ reply, failure }) => {
      signal?.removeEventListener("abort", cancel);
      waiting.delete(id);
      if (reply) resolve(reply);
      else reject(new Error(failure));
    });
    worker ??= startWorker();
    worker.postMessage({ id, request: { route, params, body } });
  });
}
