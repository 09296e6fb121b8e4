// Erasing the personal data of one purchase, or of all that a search finds.
import { openForm } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { chunked, count, plural } from "../lib/format.js";
import { read, salePath, withQuery } from "../service/api.js";
import { openAmendment } from "./amend.js";

const PAGE_SIZE = 200;
const BATCH_SIZE = 500;
const SHOWN_NAMES = 5;

export const isErasable = ({ status, erased }) => !erased && status !== "waiting" && status !== "held";

function consequences() {
  return [
    h(
      "p",
      { class: "muted" },
      "The buyer, the references, the identities and all reasons go for good, from the history and the PostgreSQL copy too. " +
        "The cart, the times and the counts stay. Limits forget the purchase, and it can no longer be exchanged.",
    ),
    h(
      "p",
      { class: "notice warning" },
      "Erasure cannot reach backups, Redis's append-only file until it is rewritten, webhooks already sent, or saved exports. " +
        "For the PostgreSQL copies of deleted or stopped sales, run “stockade erase --postgres”.",
    ),
  ];
}

export function erase(purchase) {
  openAmendment(purchase, "erase", {
    content: consequences(),
    action: "Erase for good",
    danger: true,
    wish: () => ({ title: `Erase the purchase ${purchase.id}` }),
  });
}

/** The page shows only the first matches, and they may be old. */
async function findAll(path, filter, signal) {
  const found = [];
  let cursor = null;
  do {
    const page = await read(withQuery(path, { ...filter, limit: PAGE_SIZE, cursor }), signal);
    found.push(...page.purchases.filter(({ erased }) => !erased));
    cursor = page.next;
  } while (cursor);
  return found;
}

/** A text such as a shared card can match several people. */
function summaryOf(found) {
  if (found.length === 0) return [h("p", {}, "The search finds nothing that is not erased already.")];
  const listed = (names) => {
    const all = [...new Set(names)];
    const more = all.length > SHOWN_NAMES ? ` and ${count(all.length - SHOWN_NAMES)} more` : "";
    return userText(all.slice(0, SHOWN_NAMES).join(", ") + more);
  };
  const inUse = found.filter((purchase) => !isErasable(purchase)).length;
  return [
    h(
      "p",
      {},
      h("strong", {}, plural(found.length, "purchase")),
      " of ",
      listed(found.map(({ buyer }) => buyer ?? "no buyer")),
      ", in ",
      listed(found.map(({ sale }) => sale)),
      ".",
    ),
    ...(inUse > 0 ? [h("p", {}, `Waiting or held, and so not erased unless cancelled first: ${count(inUse)}.`)] : []),
  ];
}

function batchesFor(found) {
  return [...Map.groupBy(found, ({ sale }) => sale)].flatMap(([sale, purchases]) =>
    chunked(purchases, BATCH_SIZE).map((some) => ({
      path: salePath(sale, "batch"),
      body: { requests: some.map(({ id }) => ({ action: "erase", id, body: { force: true } })) },
    })),
  );
}

/** Erases all that the listing at `path` finds with `filter`. */
export function eraseFound(path, filter, signal) {
  let found = [];
  const summary = h(
    "div",
    { class: "stack", role: "status", tabindex: -1 },
    h("progress", { "aria-label": "Searching" }),
  );
  findAll(path, filter, signal).then(
    (all) => summary.replaceChildren(...summaryOf((found = all))),
    (error) => summary.replaceChildren(h("p", { class: "notice" }, error.message)),
  );
  openForm({
    title: ["Erase all that is found for “", userText(filter.q), "”"],
    kind: "eraseFound",
    target: path,
    content: [summary, ...consequences()],
    action: "Erase for good",
    danger: true,
    wish() {
      if (found.length === 0) throw new FieldError("The search has found nothing to erase so far.", summary);
      return { title: `Erase ${plural(found.length, "purchase")}`, method: "POST", parts: batchesFor(found) };
    },
  });
}
