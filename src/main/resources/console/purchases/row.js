import { button, h, tableRow, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { count, dateAndTime, timeOfDay } from "../lib/format.js";
import { cancel, refund } from "./undo.js";

export const COLUMNS = { Buyer: "name", Status: "state", Items: "wide", Details: "wide", Actions: "actions" };

const UNDO = { held: ["Cancel", cancel], expired: ["Cancel", cancel], confirmed: ["Refund", refund] };

function lineOf({ sku, quantity, refunded }) {
  const note = refunded > 0 && h("span", { class: "muted" }, ` (${count(refunded)} refunded)`);
  return h("div", {}, `${count(quantity)} × `, userText(sku), note);
}

function detailsOf({ createdAt, status, expiresAt, reference, paymentReference }) {
  const labelled = (label, text) => text && h("small", {}, `${label} `, userText(text));
  return [
    h("div", {}, dateAndTime(createdAt)),
    labelled("Held until", status === "held" ? timeOfDay(expiresAt) : null),
    labelled("Reference", reference),
    labelled("Payment", paymentReference),
  ];
}

export function purchaseRow(purchase) {
  const [label, undo] = UNDO[purchase.status] ?? [];
  const showChanged = (changed) => {
    const replacement = purchaseRow(changed);
    row.replaceWith(replacement);
    // The button that had the focus is gone. The dialog closes first.
    replacement.tabIndex = -1;
    setTimeout(() => replacement.focus());
  };
  const row = tableRow(COLUMNS, [
    [userText(purchase.buyer ?? "No buyer"), h("small", { class: "id" }, purchase.id)],
    badge(purchase.status).element,
    purchase.items.map(lineOf),
    detailsOf(purchase),
    undo && button(label, () => undo(purchase, showChanged), { class: "small" }),
  ]);
  return row;
}
