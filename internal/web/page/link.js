// A position as the fragment of an address. Users keep these links, so every
// version mark that was ever written must go on being read.
//
// Version 1: "#v1." and the JSON problem, zlib-compressed, in unpadded base64url. A link
// may have the problem's legend apart from it, after a dot and packed likewise.
// The checksum of zlib makes a damaged link an error instead of another board.

import { toJSON } from "./position.js";

/** @import {Position} from "./position.js" */

const mark = "#v1.";
const longest = 8000;

/** Starts the fragment of a board that is too big for a link. The rest is its key in this browser's storage. */
export const keptMark = "#kept.";

/** @param {string} text */
async function pack(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  // What is cut off here makes a fragment too long in any case.
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer()).subarray(0, longest);
  return btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

/**
 * @param {Position} position
 * @returns {Promise<string>} the fragment, or "" if it would be too long
 */
export async function encode(position) {
  const fragment = mark + (await pack(toJSON(position)));
  return fragment.length > longest ? "" : fragment;
}

/**
 * The fragment of a text that is nothing but a link to a position.
 * @param {string} text
 */
export const fragmentOf = (text) => /^(?:\w+:\/\/[^\s#]*)?(#v\d+\.\S*)$/.exec(text.trim())?.[1];

/**
 * @param {string} fragment
 * @returns {Promise<string>} the problem file in it
 */
export async function decode(fragment) {
  if (fragment.startsWith(keptMark)) throw new Error("its board was too big for a link, and this browser does not have it");
  if (!fragment.startsWith(mark)) {
    throw new Error(/^#v\d+\./.test(fragment) ? "it was made by a newer version of Muster" : "it holds no position");
  }
  // zlib packs at most about 1,000 to 1, so this also bounds what is unpacked.
  if (fragment.length > longest) throw new Error("it is too long");
  try {
    const [problem, legend] = fragment.slice(mark.length).split(".");
    const text = await unpack(problem);
    return legend ? JSON.stringify({ ...JSON.parse(text), legend: JSON.parse(await unpack(legend)) }) : text;
  } catch {
    throw new Error("it is cut short or damaged");
  }
}
