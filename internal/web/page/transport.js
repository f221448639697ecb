// Carries the page's requests to muster serve. The static site has a file of the
// same name in its place, which carries them to a worker.

/** @typedef {[name: string, value: string][]} Params */

/** The server waits up to 10 s for a turn and works for up to 30, so after this it is hanging. */
const patienceMs = 45_000;

/**
 * Throws if there is no answer. A refusal of the input is an answer.
 * @param {string} route
 * @param {Params} params
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{json: boolean, bytes: ArrayBuffer}>}
 */
export async function send(route, params, body, signal) {
  const late = AbortSignal.timeout(patienceMs);
  const fail = () => {
    throw new Error(`the server ${late.aborted ? `has not answered in ${patienceMs / 1000} seconds` : "does not answer"}; is muster serve still running?`);
  };
  const request = { method: "POST", body, signal: signal ? AbortSignal.any([signal, late]) : late };
  const response = await fetch(`ui/${route}?${new URLSearchParams(params)}`, request).catch(fail);
  const [json, bytes] = [response.headers.get("Content-Type") === "application/json", await response.arrayBuffer().catch(fail)];
  if (response.ok || (json && response.status === 413)) return { json, bytes };
  throw new Error(json ? JSON.parse(new TextDecoder().decode(bytes)).error : `the server answered ${response.status}`);
}
