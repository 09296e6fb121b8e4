import type { Schemas } from "./types.js";

/**
 * Whether a payment bought nothing, and must go back to the buyer. Give it the purchase as `confirm` with `reacquire`
 * answered with it or, if that was refused, as `cancel` then did.
 *
 * It is false for an erased purchase that was once confirmed, which no longer knows its payment. Only the shop's own
 * records can tell a second payment from a repeat there.
 */
export function mustGiveBack(purchase: Schemas["Purchase"], paymentReference: string): boolean {
  return purchase.erased ? purchase.confirmedAt === null : purchase.paymentReference !== paymentReference;
}
