// Reads a sale as cheaply as it can: every item once, and from then on only those on screen.
import { read, salePath } from "../service/api.js";

/** Many proxies refuse a request line of more than 8 KiB. */
const MAX_QUERY_LENGTH = 7000;

function queriesFor(skus) {
  const queries = [];
  for (const sku of skus) {
    const parameter = `sku=${encodeURIComponent(sku)}`;
    if (queries.at(-1)?.length + parameter.length < MAX_QUERY_LENGTH) queries.push(`${queries.pop()}&${parameter}`);
    else queries.push(parameter);
  }
  return queries;
}

/**
 * Returns a function that reads the sale with fresh counts for `skus`. In its answer, `items` is
 * every item as last seen, by SKU.
 */
export function saleReader(id, signal) {
  let items = new Map();
  let createdAt = null;

  async function readAll() {
    const sale = await read(salePath(id), signal);
    items = new Map(sale.items.map((item) => [item.sku, item]));
    createdAt = sale.createdAt;
    return { ...sale, items };
  }

  return async (skus) => {
    if (createdAt === null) return readAll();
    // A request that names no SKU would get them all.
    const queries = queriesFor(skus.length > 0 ? skus : [items.keys().next().value]);
    const parts = await Promise.all(queries.map((query) => read(`${salePath(id)}?${query}`, signal)));
    const [sale] = parts;
    if (sale.createdAt !== createdAt || sale.totals.items !== items.size) return readAll();
    for (const item of parts.flatMap((part) => part.items)) items.set(item.sku, item);
    return { ...sale, items };
  };
}
