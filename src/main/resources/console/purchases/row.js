import { button, h, tableRow, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { capitalized, cartInWords, count, dateAndTime, plural } from "../lib/format.js";
import { namesIn } from "../service/items.js";
import { may } from "../service/role.js";
import { cancel, extend, refund } from "./amend.js";
import { erase, isErasable } from "./erase.js";
import { exchange, isExchangeable } from "./exchange.js";
import { showHistory } from "./history.js";
import { causeInWords, choiceInWords } from "./words.js";

export const COLUMNS = { Buyer: "name", Status: "state", Items: "wide", Details: "wide", Actions: "actions" };

const AMENDMENTS = {
  waiting: { Cancel: cancel },
  held: { Extend: extend, Cancel: cancel },
  expired: { Cancel: cancel },
  confirmed: { Refund: refund },
};

const noteOf = (text) => text && h("small", {}, userText(capitalized(text)));

function lineOf({ sku, quantity, refunded, restocked }, name) {
  return h(
    "div",
    {},
    `${count(quantity)} × `,
    userText(name),
    name !== sku && h("small", { class: "id" }, userText(sku)),
    refunded > 0 && noteOf(`${count(refunded)} refunded, ${count(restocked)} back on sale`),
  );
}

function cartsOf(purchase) {
  const nameOf = namesIn(purchase.sale);
  return [
    ...purchase.items.map((line) => lineOf(line, nameOf(line.sku))),
    ...(purchase.alternatives ?? []).map((cart) => noteOf(`or ${cartInWords(cart, nameOf)}`)),
    noteOf(choiceInWords(purchase)),
  ];
}

function actionsFor(purchase) {
  return {
    ...(may("amend") && isExchangeable(purchase) && { Exchange: exchange }),
    ...(may("amend") && AMENDMENTS[purchase.status]),
    ...(may("manage") && isErasable(purchase) && { Erase: erase }),
    History: showHistory,
  };
}

function detailsOf({ sale, createdAt, heldAt, status, expiresAt, reference, paymentReference, weight }, withSale) {
  const labelled = (label, text) => text && h("small", {}, `${label} `, userText(text));
  return [
    withSale && h("div", {}, h("a", { href: `#/sales/${sale}` }, sale)),
    h("div", {}, dateAndTime(createdAt)),
    weight && noteOf(`${plural(weight, "lot")} in the draw`),
    labelled("Its turn came", heldAt && heldAt !== createdAt ? dateAndTime(heldAt) : null),
    labelled("Held until", status === "held" ? dateAndTime(expiresAt) : null),
    labelled("Reference", reference),
    labelled("Payment", paymentReference),
  ];
}

export function purchaseRow(purchase, withSale) {
  const buyer = purchase.erased ? h("em", { class: "muted" }, "Erased") : userText(purchase.buyer ?? "No buyer");
  return tableRow(COLUMNS, [
    [buyer, h("small", { class: "id" }, purchase.id)],
    [badge(purchase.status).element, noteOf(causeInWords(purchase.cause))],
    cartsOf(purchase),
    detailsOf(purchase, withSale),
    Object.entries(actionsFor(purchase)).map(([label, act]) => button(label, () => act(purchase), { class: "small" })),
  ]);
}
