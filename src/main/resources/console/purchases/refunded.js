import { count, plural, sum } from "../lib/format.js";

export const refundedOf = ({ items }) => sum(items, (line) => line.refunded);

export function refundedInAll(purchase) {
  const units = sum(purchase.items, (line) => line.quantity);
  return `${count(refundedOf(purchase))} of ${plural(units, "unit")} refunded in all.`;
}
