// Blocking a list of buyers or identities, and lifting their blocks. Nothing is sent without a preview.
import { openForm } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { chunked, count, plural, quoted } from "../lib/format.js";
import { reasonInput } from "../purchases/amend.js";
import { request, salePath, withQuery } from "../service/api.js";
import { listFields } from "./list-fields.js";

const MOST_PER_REQUEST = 1000;
const SHOWN_ENTRIES = 3;
const TYPING_MILLIS = 300;

function sizeOf({ kind, entries: { length } }) {
  return kind === "buyers" ? plural(length, "buyer") : `${count(length)} ${length === 1 ? "identity" : "identities"}`;
}

const bodiesFor = ({ kind, entries }) => chunked(entries, MOST_PER_REQUEST).map((some) => ({ [kind]: some }));

function summaryOf(list) {
  const { kind, entries, heading, repeats } = list;
  const sample = entries.slice(0, SHOWN_ENTRIES).map(quoted).join(", ") + (entries.length > SHOWN_ENTRIES ? "…" : "");
  const leftOut = [heading && `the heading ${quoted(heading)}`, repeats > 0 && plural(repeats, "repeat")].filter(
    Boolean,
  );
  return h(
    "p",
    {},
    h("strong", {}, sizeOf(list)),
    ": ",
    userText(sample),
    leftOut.length > 0 && h("small", {}, `Left out: ${leftOut.join(" and ")}.`),
    kind === "identities" &&
      !entries[0].includes(":") &&
      h("small", { class: "doubt" }, "They have no prefix. Does your shop give them one?"),
  );
}

async function effectOfBlocking(id, list, signal) {
  const bodies = bodiesFor(list);
  const path = withQuery(salePath(id, "blocks"), { dryRun: true });
  let cancelled = 0;
  for (const body of bodies) {
    const options = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal };
    cancelled += (await request("POST", path, options)).body.cancelled;
  }
  // A purchase with several identities may be counted in more than one request.
  const isExact = bodies.length === 1 || list.kind === "buyers" || cancelled <= 1;
  const text = `As things stand, this cancels ${isExact ? "" : "up to "}${plural(cancelled, "purchase")}.`;
  return h("p", { class: "notice warning" }, text);
}

/** The list's fields above its preview. `effectOf(list, signal)` may add to that. `value()` gives what is previewed. */
function previewedList(effectOf) {
  let previewed = null;
  let reading = new AbortController();
  let typing;
  const preview = h("div", { class: "stack", role: "status" });

  async function showPreview(signal) {
    try {
      const list = await fields.read();
      signal.throwIfAborted();
      if (list.entries.length === 0) return preview.replaceChildren();
      const effect = await effectOf?.(list, signal);
      signal.throwIfAborted();
      preview.replaceChildren(summaryOf(list), effect ?? "");
      previewed = list;
    } catch (error) {
      if (!signal.aborted) preview.replaceChildren(h("p", { class: "notice" }, error.message));
    }
  }

  const fields = listFields(() => {
    previewed = null;
    clearTimeout(typing);
    reading.abort();
    reading = new AbortController();
    preview.replaceChildren(h("progress", { "aria-label": "Reading the list" }));
    typing = setTimeout(showPreview, TYPING_MILLIS, reading.signal);
  });
  return {
    elements: [fields.element, preview],
    value() {
      if (!previewed) throw new FieldError("Give a list, and check its preview first.", fields.input);
      return previewed;
    },
  };
}

function requestsFor(id, list, fields) {
  const parts = bodiesFor(list).map((body) => ({ path: salePath(id, "blocks"), body: { ...body, ...fields } }));
  return { method: "POST", parts };
}

export function blockBuyers(id) {
  const list = previewedList((read, signal) => effectOfBlocking(id, read, signal));
  const reason = reasonInput();
  const effect =
    "Their waiting and held purchases are cancelled for good, and they get nothing more in this sale. Paid purchases stay.";
  openForm({
    title: "Block buyers",
    kind: "block",
    target: id,
    content: [h("p", { class: "muted" }, effect), ...list.elements, reason.element],
    action: "Block",
    danger: true,
    wish: () => ({
      title: `Block ${sizeOf(list.value())} in ${id}`,
      ...requestsFor(id, list.value(), { blocked: true, reason: reason.value() }),
    }),
  });
}

export function liftBlocks(id) {
  const list = previewedList();
  const effect =
    "They can buy and join again, but get no place back. Stockade keeps only hashes, so it cannot list who is blocked.";
  openForm({
    title: "Lift blocks",
    kind: "liftBlocks",
    target: id,
    content: [h("p", { class: "muted" }, effect), ...list.elements],
    action: "Lift",
    wish: () => ({
      title: `Lift the blocks on ${sizeOf(list.value())} in ${id}`,
      ...requestsFor(id, list.value(), { blocked: false }),
    }),
  });
}
