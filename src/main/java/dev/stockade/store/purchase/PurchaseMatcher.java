package dev.stockade.store.purchase;

import dev.stockade.inventory.Folding;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.StoredRecord;
import org.jspecify.annotations.Nullable;

/** Tells whether a purchase has the texts and the item that a filter asks for. */
final class PurchaseMatcher {
  private final PurchaseFilter filter;
  private final @Nullable String folded;
  private final String identity;

  PurchaseMatcher(String sale, PurchaseFilter filter) {
    this.filter = filter;
    String q = filter.q();
    folded = q == null ? null : Folding.fold(q);
    identity = q == null ? "" : Ids.identity(sale, q);
  }

  boolean matches(StoredRecord record) {
    return allows(filter.buyer(), record.buyer())
        && allows(filter.reference(), record.reference())
        && allows(filter.paymentReference(), record.paymentReference())
        && (filter.sku() == null || takes(record.state().carts().get(0), filter.sku()))
        && (folded == null
            || Folding.foldsTo(record.id(), folded)
            || Folding.foldsTo(record.buyer(), folded)
            || Folding.foldsTo(record.reference(), folded)
            || Folding.foldsTo(record.paymentReference(), folded)
            || record.owners().identities().contains(identity));
  }

  private static boolean takes(CartCodec.Expanded cart, String sku) {
    return cart.cart().quantityOf(sku) > 0 || cart.used().quantityOf(sku) > 0;
  }

  private static boolean allows(@Nullable String wanted, @Nullable String actual) {
    return wanted == null || wanted.equals(actual);
  }
}
