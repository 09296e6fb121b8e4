package dev.stockade.inventory;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a sale's feed. */
public sealed interface Event {
  long seq();

  Instant at();

  /** The contract's name for it. */
  String type();

  record SaleCreated(long seq, Instant at, Rules rules, List<SaleDefinition.Item> items)
      implements Event {
    @Override
    public String type() {
      return "sale-created";
    }
  }

  /** The rules after the change, and the item limits that it named. */
  record SaleChanged(long seq, Instant at, Rules rules, List<ItemLimit> items) implements Event {
    @Override
    public String type() {
      return "sale-changed";
    }
  }

  record StockChanged(long seq, Instant at, List<StockChange> items, @Nullable String reason)
      implements Event {
    @Override
    public String type() {
      return "stock-changed";
    }
  }

  /** A purchase after a change. It has no previous status when the change created it. */
  record PurchaseChanged(
      long seq,
      Purchase purchase,
      @Nullable Status previousStatus,
      @Nullable String reason,
      @Nullable Refund refund)
      implements Event {
    @Override
    public Instant at() {
      return purchase.updatedAt();
    }

    @Override
    public String type() {
      if (refund != null) {
        return "purchase-refunded";
      }
      return previousStatus == purchase.status()
          ? "purchase-extended"
          : "purchase-" + purchase.status().word();
    }
  }

  /** The units that one refund gave back. */
  record Refund(Cart items, boolean restock) {}
}
