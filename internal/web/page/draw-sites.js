// Draws the sites, each with its number: an existing one as a square, and a new one as a disc.

import { centreOf } from "./camera.js";
import { siteColour } from "./theme.js";

/** @import {Frame} from "./draw.js" */
/** @import {Site} from "./server.js" */

export const siteRadius = 11;

/** @type {(frame: Frame, sites: Pick<Site, "meet" | "existing">[]) => void} */
export function drawSites({ pen, view, theme }, sites) {
  const radius = sites.length <= 100 ? siteRadius : 4;
  Object.assign(pen, { font: `700 12px ${theme.font}`, textAlign: "center", textBaseline: "middle", lineWidth: 2, strokeStyle: theme.outline });
  sites.forEach(({ meet, existing }, i) => {
    const [x, y] = centreOf(view, meet);
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, existing ? 2 : radius);
    pen.fillStyle = `rgb(${siteColour(i)})`;
    pen.fill();
    pen.stroke();
    pen.fillStyle = theme.piece;
    if (radius === siteRadius) pen.fillText(String(i + 1), x, y + 1);
  });
}
