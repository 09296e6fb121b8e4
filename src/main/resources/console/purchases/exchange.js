// Gives a paid purchase another cart in one step.
import { button, h } from "../lib/dom.js";
import { FieldError, notice, repeated, select } from "../lib/form.js";
import { cartInWords, count, plural } from "../lib/format.js";
import { numberInput } from "../lib/inputs.js";
import { nameAndSku, namesIn, readAllItems } from "../service/items.js";
import { may } from "../service/role.js";
import { nameOf, openAmendment, reasonInput } from "./amend.js";
import { isSameCart, unitsIn } from "./carts.js";
import { refundedOf } from "./refunded.js";

export const isExchangeable = (purchase) =>
  purchase.status === "confirmed" && !purchase.erased && refundedOf(purchase) === 0;

const optionFor = (item) => [
  item.sku,
  `${nameAndSku(item)} · ${item.paused ? "paused" : `${count(item.obtainable)} left`}`,
];

/** The purchase's cart, to be edited. It offers the sale's other items once they have been read. */
function cartFields({ sale, items }) {
  let options = items.map(({ sku }) => [sku, nameAndSku({ sku, name: namesIn(sale)(sku) })]);
  const choices = [];
  const failure = notice();

  function lineFields(remove, { sku, quantity = 1 } = {}) {
    const item = select("Item", options, sku);
    const units = numberInput("Units", { min: 1, max: 1e6, required: true, value: quantity });
    choices.push(item);
    return {
      element: h("div", { class: "line use" }, item.element, units.element, button("Remove", remove)),
      value: () => ({ sku: item.value(), quantity: units.value() }),
    };
  }

  function offerAll({ items: all }) {
    const isOffered = (item) => !item.capacityOnly || items.some(({ sku }) => sku === item.sku);
    options = all.filter(isOffered).map(optionFor);
    for (const choice of choices) choice.offer(options);
  }

  const lines = repeated(lineFields, "Add a line", { class: "link" });
  items.forEach((line) => lines.add(line));
  readAllItems(sale).then(offerAll, (error) => failure.show(`The other items could not be read. ${error.message}`));
  return {
    element: h("div", { class: "stack" }, failure.element, lines.element),
    value: () =>
      [...Map.groupBy(lines.values(), ({ sku }) => sku)].map(([sku, same]) => ({ sku, quantity: unitsIn(same) })),
  };
}

function faultOf(items, purchase) {
  if (items.length === 0) return "The new cart is empty. To take everything back, refund the purchase.";
  if (isSameCart(items, purchase.items)) return "That is the cart that it has now.";
  const most = unitsIn(purchase.items);
  return (
    !may("manage") &&
    unitsIn(items) > most &&
    `Only an admin key can add units. Choose at most ${plural(most, "unit")}.`
  );
}

export function exchange(purchase) {
  const inWords = (items) => cartInWords(items, namesIn(purchase.sale));
  const cart = cartFields(purchase);
  const reason = reasonInput();
  const effect =
    `It has ${inWords(purchase.items)}, and keeps that unless the whole new cart can be had. ` +
    "Your shop settles any difference in price.";
  openAmendment(purchase, "exchange", {
    content: [h("p", { class: "muted" }, effect), cart.element, reason.element],
    action: "Exchange",
    // After a refusal such as "sold out", another item may do.
    endsIfOutdated: false,
    wish() {
      const items = cart.value();
      const fault = faultOf(items, purchase);
      if (fault) throw new FieldError(fault, cart.element.querySelector("select, button"));
      return {
        title: `Give ${nameOf(purchase)} ${inWords(items)} in exchange`,
        body: { items, reason: reason.value() },
        seen: purchase,
      };
    },
  });
}
