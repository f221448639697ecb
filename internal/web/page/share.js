// Gets the position off the page: as a file, or as a link.

import { button, create, element } from "./dom.js";
import { writeLink } from "./link.js";
import { askExport, messageOf } from "./server.js";
import { state, update } from "./state.js";

/** @param {string} format */
async function download(format) {
  try {
    const href = URL.createObjectURL(new Blob([await askExport(state.position, format)]));
    create("a", { href, download: format === "json" || format === "svg" ? `muster.${format}` : `${format}.in` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    update({ notice: `Not exported: ${messageOf(error)}.` });
  }
}

async function copyLink() {
  if (!(await writeLink())) return update({ notice: "This board is too big for a link. Export it as JSON instead." });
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
