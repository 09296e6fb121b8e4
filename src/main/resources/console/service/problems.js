// The API's refusals, in the words of the console's own fields and buttons.
import { count, plural, quoted } from "../lib/format.js";
import { refundedInAll } from "../purchases/refunded.js";
import { QUEUE_RULES, SALE_RULES } from "../rules/rules.js";

const LABELS = {
  ...Object.fromEntries([...SALE_RULES, ...QUEUE_RULES].map(({ name, label }) => [name, label])),
  skuColumn: "SKU column",
  nameColumn: "Name column",
  stockColumn: "Stock column",
  limitColumn: "Limit column",
};
// Only names that cannot be plain words, and none inside a cell or SKU that the message quotes.
const FIELD_NAME = /"[^"]*"|\b(?:queue\.)?([a-z]+[A-Z]\w*)\b/g;

export function withLabels(detail) {
  return detail
    .replace(/^(items\[\d+\]\.)sku /, "$1its SKU ")
    .replace(/^(?:queue\.)?(title|message|accent) /, (all, name) => `${quoted(LABELS[name])} `)
    .replace(/^reason /, "The reason ")
    .replace(/^items\[(\d+)\]\.?(?:uses\[\d+\]\.\w+)?/, (all, index) =>
      all.includes("uses") ? `Item ${Number(index) + 1}: a used item` : `Item ${Number(index) + 1}: `,
    )
    .replace(/ with where, as in where=.*/, " below.")
    .replace(/matches where=/, "has ")
    .replace(/its encoding, as in encoding=.*/, "its encoding below.")
    .replace(/^q /, "The search ")
    .replace(FIELD_NAME, (all, name) => (Object.hasOwn(LABELS, name) ? quoted(LABELS[name]) : all))
    .replace(/[^.?]$/, "$&.");
}

const shortOf = (items) => items.map(({ sku }) => quoted(sku)).join(", ");

const WORDS = {
  "invalid-request": ({ detail }) => withLabels(detail),
  unauthorized: () => "The service does not know this key.",
  forbidden: ({ detail }) => `This key may not do that. ${detail}`,
  "too-large": () => "That is too large. A stock file may have 4 MiB.",
  "request-timeout": () => "The connection was too slow.",
  "internal-error": () => "The service ran into a fault. Its log has the cause.",
  overloaded: () => "The service is too busy just now.",
  unavailable: ({ detail }) => `The service is not available just now. ${detail}`,
  "outcome-unknown": () => "The service's database did not answer in time.",
  "sale-not-found": () => "There is no such sale. It may have been deleted.",
  "sale-exists": () => "A sale with this id exists already. Choose another id.",
  "sale-replaced": () => "The sale has been deleted and created again meanwhile.",
  // What follows its first sentence is advice for programs.
  "sale-in-use": ({ detail }) => detail.replace(/\. .*/, "."),
  "item-exists": ({ sku }) => `The sale has the SKU ${quoted(sku)} already. Restock it instead.`,
  "unknown-sku": ({ sku, nearMatch }) =>
    `The sale has no SKU ${quoted(sku)}.${nearMatch ? ` Did you mean ${quoted(nearMatch)}?` : ""}`,
  "insufficient-stock": ({ items: [{ sku, available, requested }] }) =>
    `${quoted(sku)} has ${plural(available, "unit")} available, so ${count(requested)} cannot be taken away.`,
  "sale-paused": () => "The sale is paused.",
  "sale-not-open": () => "The sale is not open yet.",
  "item-paused": ({ sku }) => `The item ${quoted(sku)} is paused.`,
  "sold-out": ({ items }) => `Too few are left of ${shortOf(items)}.`,
  "all-held": ({ items }) => `Too few are available of ${shortOf(items)}. Others hold units, which may come back.`,
  "others-waiting": () => "Others are waiting in the queue for those units, and come first.",
  "queue-closed": () => "The queue takes no more entries.",
  "limit-exceeded": ({ sku, identity }) =>
    `That would take ${identity === undefined ? "the buyer" : "one of the buyer's identities"} past the limit${sku ? ` for ${quoted(sku)}` : ""}.`,
  "buyer-blocked": () => "The buyer, or one of their identities, is blocked in this sale.",
  "buyer-required": () => "A limit per buyer applies, and this purchase has no buyer.",
  "purchase-erased": () => "The purchase has been erased meanwhile.",
  "refund-outdated": ({ purchase }) => `Somebody else has refunded this purchase meanwhile: ${refundedInAll(purchase)}`,
  "purchase-not-found": () => "The sale no longer has this purchase.",
  "purchase-waiting": () => "The purchase is still waiting in the queue.",
  "purchase-held": () => "The purchase is held, and not yet paid for.",
  "purchase-confirmed": () => "The purchase has been paid for meanwhile.",
  "purchase-cancelled": () => "The purchase has been cancelled meanwhile.",
  "purchase-expired": () => "The hold has run out meanwhile.",
  "purchase-refunded": () => "The purchase has been refunded meanwhile.",
};

export function inOperatorsWords(facts) {
  // The service speaks of this attempt alone. Only the intent knows whether an earlier one may have worked.
  return (WORDS[facts.code]?.(facts) ?? facts.detail).replace(/ Nothing was done\./, "");
}
