package dev.stockade.store.purchase;

import dev.stockade.inventory.Folding;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.store.format.EventCodec;
import org.jspecify.annotations.Nullable;

/**
 * Picks, from a sale's events, one for each purchase that a filter's texts match: its first, or the
 * one that brought its payment reference if only that can match.
 */
final class Sieve {
  private final PurchaseFilter filter;
  private final @Nullable String folded;
  private final String identity;

  Sieve(String sale, PurchaseFilter filter) {
    this.filter = filter;
    String q = filter.q();
    folded = q == null ? null : Folding.fold(q);
    identity = q == null ? "" : Ids.identity(sale, q);
  }

  boolean picks(EventCodec.Mention event) {
    if (!(event.creates() || event.pays())
        || !allows(filter.buyer(), event.buyer())
        || !allows(filter.reference(), event.reference())
        || !allows(filter.paymentReference(), event.paymentReference())) {
      return false;
    }
    if (folded == null) {
      return filter.paymentReference() != null || event.creates();
    }
    boolean fromTheStart =
        Folding.foldsTo(event.id(), folded)
            || Folding.foldsTo(event.buyer(), folded)
            || Folding.foldsTo(event.reference(), folded)
            || event.identities().contains(identity);
    if (fromTheStart) {
      return filter.paymentReference() != null || event.creates();
    }
    return Folding.foldsTo(event.paymentReference(), folded);
  }

  private static boolean allows(@Nullable String wanted, @Nullable String actual) {
    return wanted == null || wanted.equals(actual);
  }
}
