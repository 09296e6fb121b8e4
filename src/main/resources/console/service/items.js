// Reads a sale's items, and remembers their names: purchases and events have only SKUs.
import { read, salePath } from "./api.js";

/** Many proxies refuse a request line of more than 8 KiB. */
const MAX_QUERY_LENGTH = 7000;

const names = new Map();

/** Takes items as a reading or an event gives them. One without the field `name` keeps its name. */
export function noteNames(sale, items) {
  for (const item of items) if ("name" in item) names.set(`${sale} ${item.sku}`, item.name);
}

/** Gives a function from a SKU of this sale to its name as last seen, or else to itself. */
export const namesIn = (sale) => (sku) => names.get(`${sale} ${sku}`) ?? sku;

/** Items with the same name, such as two sizes, differ by their SKUs. */
export const nameAndSku = ({ name, sku }) => (name && name !== sku ? `${name} (${sku})` : sku);

function queriesFor(skus) {
  const queries = [];
  for (const sku of new Set(skus)) {
    const parameter = `sku=${encodeURIComponent(sku)}`;
    if (queries.at(-1)?.length + parameter.length < MAX_QUERY_LENGTH) queries.push(`${queries.pop()}&${parameter}`);
    else queries.push(parameter);
  }
  return queries;
}

/** Reads a sale with only these items, of which there must be at least one. */
export async function readItems(id, skus, signal) {
  const parts = await Promise.all(queriesFor(skus).map((query) => read(`${salePath(id)}?${query}`, signal)));
  const items = parts.flatMap((part) => part.items);
  noteNames(id, items);
  return { ...parts[0], items };
}

/** Reads a sale with all its items. */
export async function readAllItems(id, signal) {
  const sale = await read(salePath(id), signal);
  noteNames(id, sale.items);
  return sale;
}

/** Reads the names of all that is in these purchases' carts. Where that fails, the SKUs will do. */
export async function learnNames(purchases, signal) {
  const skusOf = ({ items, alternatives = [] }) => [items, alternatives].flat(2).map(({ sku }) => sku);
  const bySale = [...Map.groupBy(purchases, ({ sale }) => sale)];
  await Promise.allSettled(bySale.map(([sale, ofSale]) => readItems(sale, ofSale.flatMap(skusOf), signal)));
}
