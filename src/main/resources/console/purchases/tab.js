// Finds a sale's purchases. The search is in the address, so that it can be linked to and survives a reload.
import { blockBuyers, liftBlocks } from "../blocks/dialogs.js";
import { replaceAddress } from "../frame/address.js";
import { button, h } from "../lib/dom.js";
import { select } from "../lib/form.js";
import { capitalized } from "../lib/format.js";
import { textInput } from "../lib/inputs.js";
import { salePath, withQuery } from "../service/api.js";
import { nameAndSku } from "../service/items.js";
import { may } from "../service/role.js";
import { exportPurchases } from "./export.js";
import { searchResults } from "./results.js";

const ANY = ["", "Any"];
const STATUSES = ["waiting", "held", "confirmed", "cancelled", "expired", "refunded"];

export function purchasesTab(id, query, leaving) {
  let search = new AbortController();
  const text = textInput("Buyer, reference, payment or id", {
    type: "search",
    value: query.get("q"),
    placeholder: "Any",
  });
  const statuses = [ANY, ...STATUSES.map((status) => [status, capitalized(status)])];
  const status = select("Status", statuses, query.get("status"));
  const linkedSku = query.get("sku");
  const item = select("Item", linkedSku ? [ANY, [linkedSku, linkedSku]] : [ANY], linkedSku);
  let offered = null;
  const results = h("div");

  const inForm = () => ({ q: text.value(), status: status.value(), sku: item.value() });
  const addressOf = (filter) => withQuery(`#/sales/${id}/purchases`, filter);

  function find() {
    const filter = inForm();
    search.abort();
    search = new AbortController();
    // The form may have been changed since this search. What it shows is then found and exported.
    const onExport = (found) => exportPurchases(id, addressOf(inForm()) === addressOf(filter) ? found : findAnew());
    results.replaceChildren(
      searchResults({ path: salePath(id, "purchases"), sale: id, filter, signal: search.signal, onExport }),
    );
    return filter;
  }

  function findAnew() {
    const filter = find();
    replaceAddress(addressOf(filter));
    return filter;
  }

  function onsubmit(event) {
    event.preventDefault();
    findAnew();
  }

  leaving.addEventListener("abort", () => search.abort());
  find();
  const form = h(
    "form",
    { class: "inside search", role: "search", "aria-label": "This sale", onsubmit },
    text.element,
    status.element,
    item.element,
    h("button", { class: "primary" }, "Find"),
  );
  const blocking = h(
    "div",
    { class: "buttons" },
    button("Block buyers", () => blockBuyers(id), { class: "small" }),
    button("Lift blocks", () => liftBlocks(id), { class: "small" }),
  );
  return {
    name: "Purchases",
    element: h("div", { class: "stack" }, may("manage") && blocking, h("div", { class: "card" }, form, results)),
    update({ items }) {
      if (items === offered) return;
      offered = items;
      item.offer([ANY, ...[...items.values()].map((each) => [each.sku, nameAndSku(each)])]);
    },
  };
}
