import { button, h, tableRow, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { count, dateAndTime } from "../lib/format.js";
import { may } from "../service/role.js";
import { cancel, extend, refund } from "./amend.js";
import { showHistory } from "./history.js";

export const COLUMNS = { Buyer: "name", Status: "state", Items: "wide", Details: "wide", Actions: "actions" };

const AMENDMENTS = {
  waiting: { Cancel: cancel },
  held: { Extend: extend, Cancel: cancel },
  expired: { Cancel: cancel },
  confirmed: { Refund: refund },
};

function lineOf({ sku, quantity, refunded, restocked }) {
  const note = refunded > 0 && h("small", {}, `${count(refunded)} refunded, ${count(restocked)} back on sale`);
  return h("div", {}, `${count(quantity)} × `, userText(sku), note);
}

function detailsOf({ sale, createdAt, heldAt, status, expiresAt, reference, paymentReference }, withSale) {
  const labelled = (label, text) => text && h("small", {}, `${label} `, userText(text));
  return [
    withSale && h("div", {}, h("a", { href: `#/sales/${sale}` }, sale)),
    h("div", {}, dateAndTime(createdAt)),
    labelled("Its turn came", heldAt && heldAt !== createdAt ? dateAndTime(heldAt) : null),
    labelled("Held until", status === "held" ? dateAndTime(expiresAt) : null),
    labelled("Reference", reference),
    labelled("Payment", paymentReference),
  ];
}

export function purchaseRow(purchase, withSale) {
  const actions = { ...(may("amend") && AMENDMENTS[purchase.status]), History: showHistory };
  return tableRow(COLUMNS, [
    [userText(purchase.buyer ?? "No buyer"), h("small", { class: "id" }, purchase.id)],
    badge(purchase.status).element,
    purchase.items.map(lineOf),
    detailsOf(purchase, withSale),
    Object.entries(actions).map(([label, act]) => button(label, () => act(purchase), { class: "small" })),
  ]);
}
