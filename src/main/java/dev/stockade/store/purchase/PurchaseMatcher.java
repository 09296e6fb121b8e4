package dev.stockade.store.purchase;

import dev.stockade.inventory.Folding;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.index.Term;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks, from a sale's events, one for each purchase that a filter matches. That is its first
 * event, or the one that brought its payment reference or identity if only that matches.
 */
final class PurchaseMatcher {
  private final String sale;
  private final PurchaseFilter filter;
  private final @Nullable String folded;
  private final String identity;

  PurchaseMatcher(String sale, PurchaseFilter filter) {
    this.sale = sale;
    this.filter = filter;
    String q = filter.q();
    folded = q == null ? null : Folding.fold(q);
    identity = q == null ? "" : Ids.identity(sale, q);
  }

  /** A term that every picked event has, or null if the filter names no text. */
  @Nullable Term term() {
    return Stream.of(filter.paymentReference(), filter.q(), filter.reference(), filter.buyer())
        .filter(Objects::nonNull)
        .findFirst()
        .map(text -> Term.of(sale, text))
        .orElse(null);
  }

  /** Whether it is worth reading the event's record. */
  boolean mayPick(Block.OfPurchase event) {
    if (filter.paymentReference() != null) {
      return event.stamp().pays();
    }
    return folded == null ? Term.creates(event) : Term.bringsText(event);
  }

  /** For an event that it {@link #mayPick}. */
  boolean picks(Block.OfPurchase event, StoredRecord record) {
    return allows(filter.buyer(), record.buyer())
        && allows(filter.reference(), record.reference())
        && allows(filter.paymentReference(), record.paymentReference())
        && (filter.sku() == null || takes(record.state().carts().get(0), filter.sku()))
        && (folded == null || isFoundAt(event, record, folded));
  }

  private boolean isFoundAt(Block.OfPurchase event, StoredRecord record, String text) {
    int place = record.owners().identities().indexOf(identity);
    boolean isPayment = Folding.foldsTo(record.paymentReference(), text);
    boolean fromTheStart =
        Folding.foldsTo(record.id(), text)
            || Folding.foldsTo(record.buyer(), text)
            || Folding.foldsTo(record.reference(), text)
            || (place >= 0 && place < record.owners().sentAtFirst());
    if (filter.paymentReference() != null) {
      return fromTheStart || isPayment || place >= 0;
    }
    if (fromTheStart) {
      return Term.creates(event);
    }
    return isPayment ? event.stamp().pays() : Term.identitiesOf(event, record).contains(identity);
  }

  private static boolean takes(CartCodec.Expanded cart, String sku) {
    return cart.cart().quantityOf(sku) > 0 || cart.used().quantityOf(sku) > 0;
  }

  private static boolean allows(@Nullable String wanted, @Nullable String actual) {
    return wanted == null || wanted.equals(actual);
  }
}
