// Finds purchases. The search is in the address, so that it can be linked to and survives a reload.
import { read, salePath, withQuery } from "../lib/api.js";
import { button, h, setText, table } from "../lib/dom.js";
import { field, notice, select } from "../lib/form.js";
import { capitalized, plural } from "../lib/format.js";
import { exportPurchases } from "./export.js";
import { COLUMNS, purchaseRow } from "./row.js";

const PAGE_SIZE = 25;
const SEARCHES = { buyer: "Buyer", reference: "Reference", paymentReference: "Payment reference", id: "Purchase id" };
const STATUSES = ["held", "confirmed", "cancelled", "expired", "refunded"];

function filterOf({ by, text, status }) {
  return { [by]: text, status };
}

async function findPage(id, { id: purchase, ...filter }, start, signal) {
  if (purchase) return { purchases: [await read(salePath(id, "purchases", purchase), signal)], next: null };
  const purchases = [];
  let next = start;
  // In a large sale, a page can come back short, or empty, before the end.
  do {
    const query = { ...filter, cursor: next, limit: PAGE_SIZE - purchases.length };
    const page = await read(withQuery(salePath(id, "purchases"), query), signal);
    purchases.push(...page.purchases);
    next = page.next;
  } while (next && purchases.length < PAGE_SIZE);
  return { purchases, next };
}

function searchForm(query) {
  const statuses = { "": "Any", ...Object.fromEntries(STATUSES.map((status) => [status, capitalized(status)])) };
  return h(
    "form",
    { class: "inside search", role: "search" },
    select("Find by", "by", SEARCHES, query.get("by")),
    field("Exact text", { name: "text", type: "search", value: query.get("text"), placeholder: "Any" }),
    select("Status", "status", statuses, query.get("status")),
    h("button", { class: "primary" }, "Find"),
  );
}

export function purchasesTab(id, query, leaving) {
  let search = null;
  const form = searchForm(query);
  const failure = notice();
  const body = h("tbody");
  const results = table(COLUMNS, body);
  const outcome = h("span", { class: "muted", role: "status" });
  const more = button("Show more", () => search.loading || loadPage(search), { class: "small" });
  const exportFound = button("Export these", () => exportPurchases(id, search.filter), { class: "small" });

  async function loadPage(current) {
    current.loading = true;
    failure.show(null);
    setText(outcome, "Searching…");
    try {
      const { purchases, next } = await findPage(id, current.filter, current.next, current.stop.signal);
      current.next = next;
      body.append(...purchases.map(purchaseRow));
    } catch (error) {
      if (current.stop.signal.aborted) return;
      failure.show(error.message);
    }
    current.loading = false;
    const found = body.children.length;
    results.hidden = found === 0;
    more.hidden = !current.next;
    exportFound.hidden = found === 0 || Boolean(current.filter.id);
    if (found > 0) setText(outcome, `${current.next ? "The first " : ""}${plural(found, "purchase")}, oldest first`);
    else setText(outcome, failure.element.hidden ? "No purchases found." : "");
  }

  function find() {
    const values = Object.fromEntries(new FormData(form));
    search?.stop.abort();
    search = { filter: filterOf(values), next: null, stop: new AbortController() };
    body.replaceChildren();
    results.hidden = more.hidden = exportFound.hidden = true;
    loadPage(search);
    return values;
  }

  // Pasted text often brings spaces along. A name that a link put here stays exact.
  form.elements.text.addEventListener("change", ({ target }) => (target.value = target.value.trim()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", withQuery(`#/sales/${id}/purchases`, find()));
  });
  leaving.addEventListener("abort", () => search.stop.abort());
  find();
  const footer = h("footer", { class: "pager" }, outcome, exportFound, more);
  return {
    name: "Purchases",
    element: h("div", { class: "stack" }, failure.element, h("div", { class: "card" }, form, results, footer)),
  };
}
