// The position in the address bar. Users keep these links, so every version
// mark that was ever written must go on being read.
//
// Version 1: "#v1." and the JSON problem, zlib-compressed, in unpadded base64url.
// The checksum of zlib makes a damaged link an error instead of another board.

import { toJSON } from "./position.js";
import { memo, state, update } from "./state.js";

/** @import {Position} from "./position.js" */

const mark = "#v1.";
const longest = 8000;
/** Browsers ration changes to the address, so a drag writes it only on a pause. */
const pauseMs = 150;

/**
 * @param {Position} position
 * @returns {Promise<string>} the fragment, or "" if it would be too long
 */
async function encode(position) {
  const packed = new Blob([toJSON(position)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (mark.length + (bytes.length * 4) / 3 > longest) return "";
  return mark + btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Promise<Blob>} the problem file in it
 */
export async function decode(fragment) {
  if (!fragment.startsWith(mark)) {
    throw new Error(/^#v\d+\./.test(fragment) ? "it was made by a newer version of Muster" : "it holds no position");
  }
  // zlib packs at most about 1,000 to 1, so this also bounds what is unpacked.
  if (fragment.length > longest) throw new Error("it is too long");
  try {
    const text = atob(fragment.slice(mark.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(text, (c) => c.charCodeAt(0))]);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).blob();
  } catch {
    throw new Error("it is cut short or damaged");
  }
}

/** Brings the address up to date, and says whether the position fits in it. */
export async function writeLink() {
  const { position } = state;
  const fragment = await encode(position);
  if (position === state.position) {
    history.replaceState(null, "", location.pathname + fragment);
    update({ link: { position, fits: fragment !== "" } });
  }
  return fragment !== "";
}

let timer = 0;

const writeSoon = memo((/** @type {Position} */ position) => {
  clearTimeout(timer);
  if (position !== state.link.position) timer = setTimeout(writeLink, pauseMs);
});

export function keepLinked() {
  writeSoon(state.position);
}
