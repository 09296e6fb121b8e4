// A link cannot carry the key, so the export is fetched, and saved only once it is whole.
import { openTask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { NoAnswer, read, salePath, withQuery } from "../service/api.js";

const KEEP_FILE_MILLIS = 60_000;
/** A narrow filter can keep the service silent for a while. */
const SILENCE_MILLIS = 60_000;
const MEGABYTE = 1_000_000;

/** Gathers blobs, which the browser keeps outside the page's memory, and on disk when they are large. */
async function receiveFile(response, received) {
  const parts = [];
  const reader = response.body.getReader();
  for (let bytes = 0, chunk; !(chunk = await reader.read()).done;) {
    parts.push(new Blob([chunk.value]));
    received((bytes += chunk.value.length));
  }
  return new Blob(parts, { type: "text/csv" });
}

const wordsIn = (text) =>
  text
    ?.match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60);

function fileName(id, { status, sku, q }) {
  const parts = [id, "purchases", status, sku && (wordsIn(sku) ?? "item"), q && (wordsIn(q) ?? "search")];
  return `${parts.filter(Boolean).join("-")}.csv`;
}

export function exportPurchases(id, filter) {
  openTask("Export purchases", async (signal, progress) => {
    progress("Reading the purchases.");
    const receive = (response, keepWaiting) =>
      receiveFile(response, (bytes) => {
        keepWaiting();
        if (bytes >= MEGABYTE) progress(`Received ${count(Math.floor(bytes / MEGABYTE))} MB.`);
      });
    const options = { headers: { Accept: "text/csv" }, timeoutMillis: SILENCE_MILLIS, receive };
    const file = await read(withQuery(salePath(id, "purchases"), filter), signal, options).catch((cause) => {
      throw cause instanceof NoAnswer
        ? new Error("The export broke off, so no file was saved. Try again.", { cause })
        : cause;
    });
    const link = h("a", { href: URL.createObjectURL(file), download: fileName(id, filter) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MILLIS);
    return [h("p", { class: "notice good" }, `${link.download} is in your downloads.`)];
  });
}
