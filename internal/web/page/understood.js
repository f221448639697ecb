// Says what was understood of the files in the Open dialog, for the user to confirm.

import { count, number, sentence, squareName } from "./words.js";
import { isPlace, lengthName, squareWidth } from "./world.js";

/** @import {Points, Reading} from "./server.js" */

const axisNames = [/^[xy]$/i, /^(easting|northing)$/i, /^point_[xy]$/i, /^(lon|long|lng|longitude|lat|latitude)$/i];

/**
 * The columns of coordinates. Of several pairs the first of these is read, as in the CSV format.
 * @param {string[]} header
 */
const axesOf = (header) => axisNames.map((names) => header.filter((name) => names.test(name))).find((pair) => pair.length === 2) ?? [];

/**
 * The columns that could be the weights: those of numbers, which are not known for anything else.
 * @param {Points} points
 */
export const weightColumns = ({ header = [], first = [] }) =>
  header.filter((name, i) => !axisNames.some((names) => names.test(name)) && !/^(speed|passenger|class|name)\b/i.test(name) && /^\d[\d.,]*$/.test(first[i] ?? ""));

/**
 * The column that the dialog proposes for the weights, or "".
 * @param {string[]} columns
 */
export const likelyWeight = (columns) => [/^weight\b/i, /^(people|pop|residents|households|demand)/i].map((name) => columns.find((each) => name.test(each))).find(Boolean) ?? "";

/** @param {Reading} reading */
function board({ position, onBoard }) {
  const across = Number(squareWidth(position, position.height >> 1).toPrecision(4));
  const size = `${number(position.width)} × ${number(position.height)} squares${across ? `, each ${lengthName(position, across)} wide` : ""}`;
  return `${onBoard ? "The board in view" : "The map"} is ${size}.${position.unit ? ` Costs are in ${position.unit}.` : ""}`;
}

/** @type {(reading: Reading, points: Points) => string} */
function places({ position }, { format, world, header = [] }) {
  const [first, axes] = [position.pieces[0], axesOf(header)];
  const degrees = format === "geojson" || /^l/i.test(axes[0] ?? "");
  const squares = !world && format === "csv" && /^[xy]?$/i.test(axes[0] ?? "");
  const reading = degrees ? "degrees" : squares ? "squares, from the top left" : `the map's own coordinates, in ${position.coordinates?.unit}`;
  const columns = `${axes.length === 2 ? `The columns ${axes.join(" and ")}` : "The places"} are ${reading}. `;
  return columns + (first ? `${first.name ?? "The first"} is on the square ${squareName(position, first.at)}.` : "");
}

/** @param {Reading} reading */
function weights({ position: { pieces } }) {
  const sum = Number(pieces.reduce((total, { weight = 1 }) => total + weight, 0).toFixed(3));
  return count(pieces.length, "piece") + (pieces.some(({ weight }) => weight !== undefined) ? `, which weigh ${number(sum)} in all.` : ", each of weight 1.");
}

/**
 * Whether a reading rests on choices that the user should see first.
 * @param {Reading} reading
 */
export const needsConfirming = ({ position, points, roles }) =>
  Boolean(points) || Object.values(roles).some((role) => role === "existing sites" || role === "candidates" || (role === "map" && isPlace(position)));

/** @param {Reading} reading */
export function understood(reading) {
  const { points, notes, position } = reading;
  const pieces = position.pieces.length > 0 ? weights(reading) : reading.onBoard ? "" : "There are no pieces yet. Add their file now, or later.";
  const [existing, candidates] = [position.existing?.length, position.meetAt?.length];
  const sites = [existing && count(existing, "existing site"), candidates && count(candidates, "candidate")].filter(Boolean).join(" and ");
  const skipped = points?.skipped?.Indexes?.length ? `Left out: ${count(points.skipped.Indexes.length, "piece")}, of weight ${number(points.skipped.Weight)}.` : "";
  return [board(reading), pieces, points ? places(reading, points) : "", skipped, sentence(sites), ...notes.map(sentence)].filter(Boolean);
}
