package dev.stockade.store.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Ids;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.format.Unpacker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Packs old purchases and their events as lua/lib/format/record.lua and lua/lib/feed.lua do. */
final class PurchaseConverter {
  private static final int TOKEN_LENGTH = 22;
  private static final byte[] NONE = {};

  private final String sale;
  private final Catalogue catalogue;
  private final Map<String, byte[]> carts = new HashMap<>();

  PurchaseConverter(String sale, Catalogue catalogue) {
    this.sale = sale;
    this.catalogue = catalogue;
  }

  /**
   * The record of the purchase that the event {@code seq} made, while the queue stood at {@code
   * queue}.
   */
  byte[] record(byte[] old, OldEvent.OfPurchase first, long seq, MigrationProgress queue) {
    Unpacker in = new Unpacker(old);
    String token = in.text(TOKEN_LENGTH);
    if (!Ids.isToken(token)) {
      throw new IllegalStateException(
          "The sale is damaged: purchase " + first.id() + " has no token");
    }
    in.counted(2); // What was available when it was made.
    OldPurchase purchase = OldPurchase.read(in);
    String buyer = purchase.buyer();
    Packer extra =
        refunds(purchase)
            .field("presale", purchase.fields().containsKey("presale"))
            .field("firstCarts", optionalCart(purchase.fields().get("firstCart")));
    byte[] place = NONE;
    if (first.state().status() == OldPurchase.WAITING) {
      // One that left before its draw has no order, and one whose cart grew after it has a later
      // one.
      String order = purchase.fields().get("order");
      StoredPlace joined = queue.placeOfJoin(requireNonNull(buyer), seq);
      StoredPlace last = order == null ? joined : queue.placeOfOrder(order);
      extra
          .field("undrawn", order == null)
          .field("firstPlace", last.equals(joined) ? null : encode(joined));
      place = encode(last);
    }
    byte[] buyerHash = buyer == null ? NONE : StoredRecord.Owners.packed(Ids.buyer(sale, buyer));
    return new Packer()
        .number(1, purchase.status())
        .count(purchase.updatedAt())
        .count(purchase.heldAt())
        .count(purchase.ends())
        .counted(2, cart(purchase.cart()))
        .counted(1, place)
        .counted(2, extra.toBytes())
        .counted(2, purchase.paymentReference().getBytes(UTF_8))
        .count(purchase.createdAt())
        .bytes(
            StoredRecord.encodeBody(
                token,
                1,
                buyerHash,
                StoredRecord.Owners.packed(purchase.identities()),
                buyer,
                purchase.reference()))
        .toBytes();
  }

  /**
   * What the event {@code seq} says besides its purchase's id. {@code reason} is its reason's
   * number.
   */
  byte[] stamp(
      OldEvent.OfPurchase event, long seq, @Nullable Long reason, MigrationProgress queue) {
    OldPurchase state = event.state();
    Packer notes =
        new Packer()
            .field("actor", state.fields().get("actor"))
            .field("turn", state.fields().containsKey("turn"))
            .field("presale", state.fields().containsKey("presale"))
            .field("previous", optionalCart(event.previousCart()))
            .field("refund", optionalCart(event.refund()))
            .field("restock", event.restock())
            .field("reason", reason);
    if (state.status() == OldPurchase.WAITING
        && !event.creates()
        && (queue.drawnAt() == 0 || grows(event))) {
      notes.field("place", encode(queue.placeOfJoin(requireNonNull(state.buyer()), seq)));
    }
    return BlockWriter.tag(event.kind())
        .number(1, event.previousStatus())
        .number(1, state.status())
        .flag(!state.paymentReference().isEmpty())
        .count(state.ends())
        .counted(2, cart(state.cart()))
        .counted(2, refunds(state).toBytes())
        .counted(2, notes.toBytes())
        .toBytes();
  }

  private Packer refunds(OldPurchase purchase) {
    return new Packer()
        .field("refunded", optionalCart(purchase.refunded()))
        .field("restocked", optionalCart(purchase.restocked()));
  }

  private byte @Nullable [] optionalCart(@Nullable String text) {
    return text == null || text.isEmpty() ? null : cart(text);
  }

  private byte[] cart(String text) {
    return carts.computeIfAbsent(
        text, first -> CartCodec.encode(List.of(OldText.cart(text)), catalogue));
  }

  private static boolean grows(OldEvent.OfPurchase change) {
    Cart before = OldText.cart(change.previousCart());
    return OldText.cart(change.state().cart()).lines().stream()
        .anyMatch(line -> line.quantity() > before.quantityOf(line.sku()));
  }

  private static byte[] encode(StoredPlace place) {
    return new Packer()
        .number(3, place.generation())
        .number(2, place.round())
        .count(place.number())
        .toBytes();
  }
}
