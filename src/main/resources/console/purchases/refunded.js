import { count, plural, sum } from "../lib/format.js";
import { unitsIn } from "./carts.js";

export const refundedOf = ({ items }) => sum(items, (line) => line.refunded);

export function refundedInAll(purchase) {
  return `${count(refundedOf(purchase))} of ${plural(unitsIn(purchase.items), "unit")} refunded in all.`;
}
