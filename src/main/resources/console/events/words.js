// Events, as an operator would tell them.
import { h, userText } from "../lib/dom.js";
import { capitalized, cartInWords, count, dateAndTime, plural } from "../lib/format.js";
import { changesInWords, rulesInWords, SALE_RULES } from "../rules/rules.js";

/** The word on an event's badge. */
export function wordFor({ type, turn }) {
  if (turn) return "turn";
  const words = {
    "sale-created": "created",
    "sale-changed": "rules",
    "stock-changed": "stock",
    "queue-drawn": "draw",
    "purchase-payment-recorded": "payment",
  };
  return words[type] ?? type.replace("purchase-", "");
}

function ofPurchase({ type, turn, presale, previousStatus, previousItems, refund, purchase }) {
  if (refund) return `${cartInWords(refund.items)}, ${refund.restock ? "back on sale" : "written off"}`;
  if (previousItems) return `${cartInWords(previousItems)} → ${cartInWords(purchase.items)}`;
  if (type === "purchase-extended") return `until ${dateAndTime(purchase.expiresAt)}`;
  if (type === "purchase-payment-recorded") return purchase.paymentReference;
  const notes = [
    presale && "in the presale",
    turn && purchase.status === "confirmed" && "sold at once",
    type === "purchase-cancelled" && previousStatus === "waiting" && "left the queue",
  ];
  return [cartInWords(purchase.items), ...notes.filter(Boolean)].join(", ");
}

function firstOf(entries, inWords) {
  return inWords(entries[0]) + (entries.length > 1 ? ` and ${count(entries.length - 1)} more` : "");
}

function ofRules({ sale, rulesBefore }) {
  const limitOf = ({ sku, limitPerBuyer }) =>
    `${sku}: ${limitPerBuyer ? `${count(limitPerBuyer)} per buyer` : "no limit"}`;
  const limits = sale.items.length > 0 ? [firstOf(sale.items, limitOf)] : [];
  if (!rulesBefore) {
    const all = [sale.paused ? "paused" : "not paused", ...rulesInWords(SALE_RULES, sale), sale.queue && "a queue"];
    return `Now ${[...all.filter(Boolean), ...limits].join(", ")}`;
  }
  return [capitalized(changesInWords(rulesBefore, sale).join(", ")), ...limits].filter(Boolean).join(", ") || "Saved";
}

function whatHappened(event) {
  if (event.purchase) return ofPurchase(event);
  switch (event.type) {
    case "sale-created":
      return `The sale, with ${plural(event.sale.items.length, "item")}${event.sale.queue ? " and a queue" : ""}`;
    case "sale-changed":
      return ofRules(event);
    case "stock-changed":
      return firstOf(
        event.items,
        ({ sku, delta, created }) => `${delta > 0 ? "+" : ""}${count(delta)} ${sku}${created ? ", a new item" : ""}`,
      );
    case "queue-drawn":
      return "The order of those waiting is drawn";
    default:
      return null;
  }
}

/** What happened, why and by whom, after `lead`. A change of rules says which, if it comes with `rulesBefore`. */
export function detailsOf(event, lead) {
  const texts = [whatHappened(event), event.reason, event.actor && `by ${event.actor}`].filter(Boolean);
  const parts = [...(lead ? [lead] : []), ...texts.map(userText)];
  const separated = parts.flatMap((part, index) => (index > 0 ? [" · ", part] : [part]));
  return h("span", { class: "details", title: texts.join(" · ") }, separated);
}
