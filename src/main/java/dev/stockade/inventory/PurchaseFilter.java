package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/** Which purchases to list. Null matches any. */
public record PurchaseFilter(
    @Nullable Status status,
    @Nullable String buyer,
    @Nullable String reference,
    @Nullable String paymentReference) {

  public boolean matches(Purchase purchase) {
    return (status == null || status == purchase.status())
        && (buyer == null || buyer.equals(purchase.buyer()))
        && (reference == null || reference.equals(purchase.reference()))
        && (paymentReference == null || paymentReference.equals(purchase.paymentReference()));
  }
}
