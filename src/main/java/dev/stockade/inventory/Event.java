package dev.stockade.inventory;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One entry of a sale's feed. */
public sealed interface Event {
  /** Switch over this, so that the compiler finds each place that a new event must reach. */
  enum Kind {
    SALE_CREATED,
    SALE_CHANGED,
    STOCK_CHANGED,
    QUEUE_DRAWN,
    PURCHASE_WAITING,
    PURCHASE_HELD,
    PURCHASE_CHANGED,
    PURCHASE_EXTENDED,
    PURCHASE_CONFIRMED,
    PURCHASE_PAYMENT_RECORDED,
    PURCHASE_CANCELLED,
    PURCHASE_EXPIRED,
    PURCHASE_REFUNDED,
    PURCHASE_EXCHANGED,
    PURCHASE_ERASED;

    private final String word = name().toLowerCase(Locale.ROOT).replace('_', '-');

    /** The contract's name for it. */
    public String word() {
      return word;
    }
  }

  long seq();

  Instant at();

  Kind kind();

  /** The name of the staff key that caused it. */
  @Nullable String actor();

  /** What it did to the counts, with one entry for each item that it concerns, used ones too. */
  List<Movement> movements();

  record SaleCreated(
      long seq, Instant at, Rules rules, List<SaleDefinition.Item> items, @Nullable String actor)
      implements Event {
    @Override
    public Kind kind() {
      return Kind.SALE_CREATED;
    }

    @Override
    public List<Movement> movements() {
      return items.stream().map(item -> Movement.ofStock(item.sku(), item.stock())).toList();
    }
  }

  /** The rules after the change, and the fields of items that it named. */
  record SaleChanged(
      long seq, Instant at, Rules rules, List<ItemChange> items, @Nullable String actor)
      implements Event {
    @Override
    public Kind kind() {
      return Kind.SALE_CHANGED;
    }

    @Override
    public List<Movement> movements() {
      return List.of();
    }
  }

  record StockChanged(
      long seq,
      Instant at,
      List<StockChange> items,
      @Nullable String reason,
      @Nullable String actor)
      implements Event {
    @Override
    public Kind kind() {
      return Kind.STOCK_CHANGED;
    }

    @Override
    public List<Movement> movements() {
      return items.stream().map(item -> Movement.ofStock(item.sku(), item.delta())).toList();
    }
  }

  record QueueDrawn(long seq, Instant at, String seed) implements Event {
    @Override
    public Kind kind() {
      return Kind.QUEUE_DRAWN;
    }

    @Override
    public @Nullable String actor() {
      return null;
    }

    @Override
    public List<Movement> movements() {
      return List.of();
    }
  }

  /**
   * Any event of a purchase, with the purchase as it left it.
   *
   * @param previousStatus null when the event created it
   * @param used what its cart uses besides its own lines; in a refund, what the refunded units do
   * @param previousCart only where the cart changed, or a turn chose among several
   * @param turn whether it ended a wait by giving the purchase its units
   * @param presale whether it took units in the presale
   * @param lot only of an erased purchase whose draw has happened, since no buyer is left to work
   *     it out from
   */
  record OfPurchase(
      long seq,
      Kind kind,
      Purchase purchase,
      @Nullable Status previousStatus,
      Cart used,
      @Nullable Refund refund,
      @Nullable PreviousCart previousCart,
      @Nullable String reason,
      @Nullable String actor,
      boolean turn,
      boolean presale,
      @Nullable String lot)
      implements Event {
    @Override
    public Instant at() {
      return purchase.updatedAt();
    }

    @Override
    public List<Movement> movements() {
      Map<String, Movement> bySku = new LinkedHashMap<>();
      Consumer<Movement> add = movement -> bySku.merge(movement.sku(), movement, Movement::plus);
      if (refund != null) {
        for (Cart.Line line : refund.items().linesWith(used)) {
          long units = line.quantity();
          add.accept(
              new Movement(line.sku(), new Counts(refund.restock() ? units : 0, 0, -units), 0));
        }
        return List.copyOf(bySku.values());
      }
      List<Cart.Line> after = purchase.cart().linesWith(used);
      if (previousStatus != null) {
        for (Cart.Line line :
            previousCart == null ? after : previousCart.items().linesWith(previousCart.used())) {
          add.accept(Movement.taking(line.sku(), -line.quantity(), previousStatus));
        }
      }
      after.forEach(
          line -> add.accept(Movement.taking(line.sku(), line.quantity(), purchase.status())));
      return List.copyOf(bySku.values());
    }
  }

  /** The units that one refund gave back. */
  record Refund(Cart items, boolean restock) {}

  record PreviousCart(Cart items, Cart used) {}
}
