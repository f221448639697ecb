/**
 * Names the value at a column of JSON.stringify's output, such as "pieces[1].at".
 * @param {string} json
 * @param {number} column from 1, in code points
 */
export function pathAt(json, column) {
  const offset = [...json].slice(0, column - 1).join("").length;
  /** @type {(string | number)[]} */
  const steps = [];
  for (const { 0: token, 1: key, index } of json.matchAll(/("(?:[^"\\]|\\.)*"):|"(?:[^"\\]|\\.)*"|[[\]{},]/g)) {
    if (index > offset || (index === offset && !key)) break;
    const last = steps.length - 1;
    if (key) steps[last] = `.${JSON.parse(key)}`;
    else if (token === "{" || token === "[") steps.push(token === "[" ? 0 : "");
    else if (token === "}" || token === "]") steps.pop();
    else if (token === ",") steps[last] = typeof steps[last] === "number" ? steps[last] + 1 : "";
  }
  return steps.map((step) => (typeof step === "number" ? `[${step}]` : step)).join("").replace(/^\./, "");
}
