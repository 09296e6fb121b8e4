// What a search found. The rows hold still, and one is read again after every attempt to change its purchase.
import { age } from "../lib/age.js";
import { button, h, setText, table, userText } from "../lib/dom.js";
import { notice } from "../lib/form.js";
import { plural } from "../lib/format.js";
import { read, withQuery } from "../service/api.js";
import { onIntent } from "../service/intent.js";
import { learnNames } from "../service/items.js";
import { may } from "../service/role.js";
import { pathOf } from "./amend.js";
import { isSameCart } from "./carts.js";
import { eraseFound } from "./erase.js";
import { COLUMNS, purchaseRow } from "./row.js";

const PAGE_SIZE = 25;
const RETRY_MILLIS = 2000;

/** Keeps a purchase's row true. If it cannot be read, the row says so until it can. */
function liveRow(purchase, withSale, signal) {
  let row = purchaseRow(purchase, withSale);
  let readings = 0;
  const doubt = h("small", { class: "doubt" }, "May be out of date");

  async function readAgain() {
    const reading = ++readings;
    const present = await read(pathOf(purchase), signal).catch((error) => error);
    if (present.items && !isSameCart(present.items, purchase.items)) await learnNames([present], signal);
    if (reading !== readings || signal.aborted) return;
    if (present instanceof Error) {
      row.querySelector(".state").append(doubt);
      if (present.status !== 404) setTimeout(() => reading === readings && readAgain(), RETRY_MILLIS);
      return;
    }
    doubt.remove();
    if (JSON.stringify(present) === JSON.stringify(purchase)) return;
    purchase = present;
    const before = row;
    const hadFocus = before.contains(document.activeElement);
    before.replaceWith((row = purchaseRow(purchase, withSale)));
    row.tabIndex = -1;
    if (hadFocus) row.focus();
  }

  // A write in parts, such as a block, can change any purchase.
  onIntent(
    ({ target, parts, state }) => (parts || target === pathOf(purchase)) && state !== "sending" && readAgain(),
    signal,
  );
  return row;
}

/** The service matches whole texts, and an identity's prefix is the part that a caller does not think to give. */
function hintFor(sale, { q, ...filter }) {
  const asEmail = `email:${q}`;
  const address = withQuery(sale ? `#/sales/${sale}/purchases` : "#/search", { q: asEmail, ...filter });
  return h(
    "p",
    { class: "inside muted" },
    "Only a whole text matches. An identity needs the prefix that your shop gave it, such as “email:” or “card:”. ",
    /^[^:]+@/.test(q) && h("a", { href: address }, "Search for ", userText(asEmail)),
  );
}

/**
 * Searches the listing at `path`, which is that of `sale` or, without one, of all sales.
 * `onExport` gets the filter that found the rows.
 */
export function searchResults({ path, sale, filter, signal, onExport }) {
  let next = null;
  let loading = false;
  const failure = notice();
  const body = h("tbody");
  const rows = table(COLUMNS, body);
  const outcome = h("span", { class: "muted", role: "status" });
  const freshness = age("Searched", signal);
  const more = button("Show more", () => loading || load(), { class: "small", hidden: true });
  const exportFound = button("Export these", () => onExport(filter), { class: "small", hidden: true });
  const eraseAll = button("Erase these", () => eraseFound(path, filter, signal), { class: "small", hidden: true });

  const found = () => body.children.length;

  async function addPage(limit) {
    const page = await read(withQuery(path, { ...filter, limit, cursor: next }), signal);
    if (next === null) freshness.since(Date.now());
    next = page.next;
    await learnNames(page.purchases, signal);
    body.append(...page.purchases.map((purchase) => liveRow(purchase, !sale, signal)));
    rows.hidden = found() === 0;
  }

  /** A long search answers in short or empty pages, and each match is shown as it comes. */
  async function findUpTo(wanted) {
    do await addPage(wanted - found());
    while (next && found() < wanted);
    // The export puts an apostrophe before text that a spreadsheet would run, and it comes along when copied.
    if (found() > 0 || !/^'./.test(filter.q ?? "")) return;
    filter = { ...filter, q: filter.q.slice(1) };
    await findUpTo(wanted);
  }

  async function load() {
    loading = true;
    failure.show(null);
    setText(outcome, "Searching…");
    await findUpTo(found() + PAGE_SIZE).catch((error) => failure.show(error.message));
    loading = false;
    const failed = !failure.element.hidden;
    more.hidden = !next && !failed;
    setText(more, failed ? "Try again" : "Show more");
    exportFound.hidden = found() === 0 || !onExport;
    eraseAll.hidden = found() === 0 || !filter.q || !may("manage");
    const order = sale ? "oldest first" : "newest sale first";
    if (found() > 0) setText(outcome, `${next ? "The first " : ""}${plural(found(), "purchase")}, ${order}`);
    else setText(outcome, failed ? "" : "Nothing found.");
    if (found() === 0 && !failed && filter.q) rows.after(hintFor(sale, filter));
  }

  rows.hidden = true;
  load();
  const summary = h("header", { class: "pager" }, outcome, freshness.element, exportFound, eraseAll);
  return h("div", { class: "results" }, summary, rows, failure.element, h("footer", { class: "pager" }, more));
}
