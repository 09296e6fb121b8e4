// A sale's units as carts count them. Its `totals` count a ticket that uses a floor twice, and so cannot be shown.
import { sum } from "../lib/format.js";

/** Up to so many items, a sale with shared capacity has them all read each time. */
const MOST_FOLLOWED = 100;

const sharesCapacity = (items) => items.some(({ uses, capacityOnly }) => uses.length > 0 || capacityOnly);

/** The SKUs whose counts `unitsOf` needs fresh. */
export function skusForUnits(items) {
  return items.size <= MOST_FOLLOWED && sharesCapacity([...items.values()]) ? [...items.keys()] : [];
}

/** Each unit in a cart is one of a sellable item, and takes at least one of an item that uses no other. */
function mostObtainable(items) {
  const sellable = sum(items, (item) => (item.capacityOnly ? 0 : item.obtainable));
  return Math.min(
    sellable,
    sum(items, (item) => (item.uses.length === 0 ? item.available : 0)),
  );
}

/**
 * Gives `{available, held, sold, stock, soldOut, shared}`. Where capacity is `shared`, `available` is the most that
 * buyers could still take, or null if that is not known. A sale from a listing has no `items`.
 */
export function unitsOf({ totals, units, soldOut, items }) {
  const all = items && [...items.values()];
  const shared = all ? sharesCapacity(all) : totals.held + totals.sold !== units.held + units.sold;
  const ofShared = all?.length <= MOST_FOLLOWED ? mostObtainable(all) : null;
  const available = soldOut ? 0 : shared ? ofShared : totals.available;
  const stock = available === null ? null : available + units.held + units.sold;
  return { ...units, available, stock, soldOut, shared };
}
