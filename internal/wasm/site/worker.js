// Answers transport.js, away from the page's thread.

import { ask } from "./runtime.js";

/** @import {Request} from "./transport.js" */

/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {MessageEvent<{id: number, request?: Request}>} message without a request, it cancels one */
self.onmessage = async ({ data: { id, request } }) => {
  if (!request) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const body = new Uint8Array(await request.body.arrayBuffer());
    const { type, bytes } = await ask(request.route, request.params, body, controller.signal);
    self.postMessage({ id, reply: { json: type === "application/json", bytes: bytes.buffer } }, { transfer: [bytes.buffer] });
  } catch (error) {
    self.postMessage({ id, failure: error instanceof Error ? error.message : String(error) });
  }
  running.delete(id);
};
