// Carries the page's requests to muster serve. The static site has a file of the
// same name in its place, which carries them to a worker.

/** @typedef {[name: string, value: string][]} Params */

/**
 * Throws if there is no answer. A refusal of the input is an answer.
 * @param {string} route
 * @param {Params} params
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{json: boolean, bytes: ArrayBuffer}>}
 */
export async function send(route, params, body, signal) {
  const response = await fetch(`ui/${route}?${new URLSearchParams(params)}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("the server does not answer; is muster serve still running?");
  });
  const json = response.headers.get("Content-Type") === "application/json";
  if (response.ok || (json && response.status === 413)) return { json, bytes: await response.arrayBuffer() };
  throw new Error(json ? (await response.json()).error : `the server answered ${response.status}`);
}
