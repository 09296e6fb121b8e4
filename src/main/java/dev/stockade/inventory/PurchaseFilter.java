package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/**
 * Which purchases to list. Null matches any.
 *
 * @param q a whole id, buyer, reference, payment reference or identity, compared folded
 * @param sku an item that the cart has, or that one of its items uses
 */
public record PurchaseFilter(
    @Nullable Status status,
    @Nullable String buyer,
    @Nullable String reference,
    @Nullable String paymentReference,
    @Nullable String q,
    @Nullable String sku) {
  public static final PurchaseFilter NONE = new PurchaseFilter(null, null, null, null, null, null);

  public static PurchaseFilter matching(String q) {
    return new PurchaseFilter(null, null, null, null, q, null);
  }
}
