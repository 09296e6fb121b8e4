// Events, as an operator would tell them.
import { h, userText } from "../lib/dom.js";
import { capitalized, cartInWords, count, dateAndTime, plural } from "../lib/format.js";
import { causeInWords, choiceInWords } from "../purchases/words.js";
import { itemChangeInWords } from "../rules/item-rules.js";
import { changesInWords, rulesInWords, SALE_RULES } from "../rules/rules.js";
import { namesIn } from "../service/items.js";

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

function ofPurchase({ type, turn, presale, cause, previousStatus, previousItems, refund, purchase }, nameOf) {
  const cart = (lines) => cartInWords(lines, nameOf);
  const carts = [purchase.items, ...(purchase.alternatives ?? [])].map(cart).join(" or ");
  if (refund) return `${cart(refund.items)}, ${refund.restock ? "back on sale" : "written off"}`;
  if (previousItems && !turn) return `${cart(previousItems)} → ${carts}`;
  if (type === "purchase-extended") return `until ${dateAndTime(purchase.expiresAt)}`;
  if (type === "purchase-payment-recorded") return purchase.paymentReference;
  if (type === "purchase-erased") return "personal data removed";
  const notes = [
    presale && "in the presale",
    purchase.status === "waiting" && purchase.weight && plural(purchase.weight, "lot"),
    (turn || previousStatus === null) && choiceInWords(purchase),
    turn && purchase.status === "confirmed" && "sold at once",
    causeInWords(cause),
  ];
  return [carts, ...notes.filter(Boolean)].join(", ");
}

function firstOf(entries, inWords) {
  return inWords(entries[0]) + (entries.length > 1 ? ` and ${count(entries.length - 1)} more` : "");
}

function ofRules({ sale, rulesBefore }, nameOf) {
  if (sale.pausedBy === "data-loss" && rulesBefore && !rulesBefore.pausedBy) return "Paused, because Redis lost data";
  const ofItem = (item) => `${"name" in item ? item.sku : nameOf(item.sku)}: ${itemChangeInWords(item)}`;
  const items = sale.items.length > 0 ? [firstOf(sale.items, ofItem)] : [];
  if (!rulesBefore) {
    const all = [sale.paused ? "paused" : "not paused", ...rulesInWords(SALE_RULES, sale), sale.queue && "a queue"];
    return `Now ${[...all.filter(Boolean), ...items].join(", ")}`;
  }
  return [capitalized(changesInWords(rulesBefore, sale).join(", ")), ...items].filter(Boolean).join(", ") || "Saved";
}

function whatHappened(event, nameOf) {
  if (event.purchase) return ofPurchase(event, nameOf);
  switch (event.type) {
    case "sale-created":
      return `The sale, with ${plural(event.sale.items.length, "item")}${event.sale.queue ? " and a queue" : ""}`;
    case "sale-changed":
      return ofRules(event, nameOf);
    case "stock-changed":
      return firstOf(
        event.items,
        ({ sku, delta, created }) =>
          `${delta > 0 ? "+" : ""}${count(delta)} ${nameOf(sku)}${created ? ", a new item" : ""}`,
      );
    case "queue-drawn":
      return "The order of those waiting is drawn";
    default:
      return null;
  }
}

/** What happened, why and by whom, after `lead`. A change of rules says which, if it comes with `rulesBefore`. */
export function detailsOf(sale, event, lead) {
  const texts = [whatHappened(event, namesIn(sale)), event.reason, event.actor && `by ${event.actor}`].filter(Boolean);
  const parts = [...(lead ? [lead] : []), ...texts.map(userText)];
  const separated = parts.flatMap((part, index) => (index > 0 ? [" · ", part] : [part]));
  return h("span", { class: "details", title: texts.join(" · ") }, separated);
}
