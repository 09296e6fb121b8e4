// Finds a sale's purchases. The search is in the address, so that it can be linked to and survives a reload.
import { h } from "../lib/dom.js";
import { select } from "../lib/form.js";
import { capitalized } from "../lib/format.js";
import { textInput } from "../lib/inputs.js";
import { salePath, withQuery } from "../service/api.js";
import { searchResults } from "./results.js";

const STATUSES = ["waiting", "held", "confirmed", "cancelled", "expired", "refunded"];

export function purchasesTab(id, query, leaving) {
  let search = new AbortController();
  const text = textInput("Buyer, reference, payment or id", {
    type: "search",
    value: query.get("q"),
    placeholder: "Any",
  });
  const statuses = [["", "Any"], ...STATUSES.map((status) => [status, capitalized(status)])];
  const status = select("Status", statuses, query.get("status"));
  const results = h("div");

  function find() {
    const filter = { q: text.value(), status: status.value() };
    search.abort();
    search = new AbortController();
    results.replaceChildren(
      searchResults({ path: salePath(id, "purchases"), sale: id, filter, signal: search.signal }),
    );
    return filter;
  }

  function onsubmit(event) {
    event.preventDefault();
    history.replaceState(null, "", withQuery(`#/sales/${id}/purchases`, find()));
  }

  leaving.addEventListener("abort", () => search.abort());
  find();
  const form = h(
    "form",
    { class: "inside search", role: "search", "aria-label": "This sale", onsubmit },
    text.element,
    status.element,
    h("button", { class: "primary" }, "Find"),
  );
  return { name: "Purchases", element: h("div", { class: "card" }, form, results) };
}
