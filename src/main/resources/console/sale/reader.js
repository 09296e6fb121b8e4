// Reads a sale as cheaply as it can: every item once, and from then on only those on screen.
import { readAllItems, readItems } from "../service/items.js";
import { skusForUnits } from "./units.js";

/**
 * Returns a function that reads the sale with fresh counts for `skus`. In its answer, `items` is
 * every item as last seen, by SKU.
 */
export function saleReader(id, signal) {
  let items = new Map();
  let createdAt = null;

  async function readAll() {
    const sale = await readAllItems(id, signal);
    items = new Map(sale.items.map((item) => [item.sku, item]));
    createdAt = sale.createdAt;
    return { ...sale, items };
  }

  return async (skus) => {
    if (createdAt === null) return readAll();
    const wanted = [...skus, ...skusForUnits(items)];
    const sale = await readItems(id, wanted.length > 0 ? wanted : [items.keys().next().value], signal);
    if (sale.createdAt !== createdAt || sale.totals.items !== items.size) return readAll();
    for (const item of sale.items) items.set(item.sku, item);
    return { ...sale, items };
  };
}
