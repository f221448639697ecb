// Gets the position off the page: as a file, or as a link.

import { button, create, element } from "./dom.js";
import { save } from "./history.js";
import { toJSON } from "./position.js";
import { askExport, messageOf } from "./server.js";
import { shownChoice, state, update } from "./state.js";

/** The position as a file to read and edit, with a line for each row and each piece. It needs no back end, so work can always be saved. */
function problemFile() {
  const fields = Object.entries(JSON.parse(toJSON(state.position))).map(([key, value]) => {
    const long = (key === "rows" || key === "pieces") && value.length > 0;
    const lines = long && value.map((/** @type {unknown} */ item) => `\n    ${JSON.stringify(item)}`);
    return `\n  "${key}": ${lines ? `[${lines.join(",")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{${fields.join(",")}\n}\n`;
}

/** @param {string} format */
async function download(format) {
  try {
    const content = format === "json" ? problemFile() : await askExport(state.position, format, shownChoice());
    const href = URL.createObjectURL(new Blob([content]));
    create("a", { href, download: ["rider", "camelot", "ioi"].includes(format) ? `${format}.in` : `muster.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    update({ notice: `Not exported: ${messageOf(error)}.` });
  }
}

async function copyLink() {
  await save();
  if (!state.link.fits) return update({ notice: "This board is too big for a link. Export it as JSON instead." });
  try {
    await navigator.clipboard.writeText(location.href);
    update({ notice: "Link copied." });
  } catch {
    update({ notice: "The browser does not allow copying here. The link is in the address bar." });
  }
}

export function setUpSharing() {
  for (const item of element("exports").querySelectorAll("button")) item.onclick = () => download(item.value);
  element("exports").onclick = () => element("exports").hidePopover();
  button("copy-link").onclick = copyLink;
}
