// A link cannot carry the admin key, so the export is fetched, and saved only once it is whole.
import { request, salePath, withQuery } from "../lib/api.js";
import { openTask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";

const KEEP_FILE_MILLIS = 60_000;
const MEGABYTE = 1_000_000;

/** A blob, which the browser keeps outside the page's memory, and on disk when it is large. */
async function receive(response, progress) {
  const parts = [];
  let bytes = 0;
  try {
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done;) {
      parts.push(new Blob([chunk.value]));
      bytes += chunk.value.length;
      if (bytes >= MEGABYTE) progress(`Received ${count(Math.floor(bytes / MEGABYTE))} MB.`);
    }
    return new Blob(parts, { type: "text/csv" });
  } catch (cause) {
    throw new Error("The export broke off, so no file was saved. Try again.", { cause });
  }
}

export function exportPurchases(id, filter) {
  openTask("Export purchases", async (signal, progress) => {
    progress("Reading the purchases.");
    const path = withQuery(salePath(id, "purchases"), filter);
    const file = await receive(await request("GET", path, { headers: { Accept: "text/csv" }, signal }), progress);
    const link = h("a", { href: URL.createObjectURL(file), download: `${id}-purchases.csv` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MILLIS);
    return [h("p", { class: "notice good" }, `${link.download} is in your downloads.`)];
  });
}
