import { sum } from "../lib/format.js";

export const unitsIn = (lines) => sum(lines, (line) => line.quantity);

/** In any order of lines. Neither cart may name a SKU twice. */
export function isSameCart(one, other) {
  const isInOther = (line) => other.some(({ sku, quantity }) => sku === line.sku && quantity === line.quantity);
  return one.length === other.length && one.every(isInOther);
}
