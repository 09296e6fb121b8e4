package dev.stockade.inventory;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operation of the contract, already validated, whose result is an {@code R}. */
public sealed interface Command<R> {
  /** A command that changes nothing, so its outcome is never in doubt. */
  sealed interface Query<R> extends Command<R> {}

  record CreateSale(String sale, SaleDefinition definition) implements Command<Creation> {}

  /** A sale, and whether this very request created it. */
  record Creation(Sale sale, boolean isNew) {}

  /** With no SKUs it reads every item. */
  record GetSale(String sale, List<String> skus) implements Query<Sale> {}

  record ListSales(@Nullable String cursor, int limit) implements Query<Page<Sale>> {}

  /**
   * Gives the {@code named} rules their values in {@code rules}, and keeps the others.
   *
   * @param defaultMaxHold whether maxHoldSeconds goes back to following from holdSeconds
   */
  record ChangeSale(
      String sale,
      Set<Rules.Name> named,
      Rules rules,
      boolean defaultMaxHold,
      List<ItemLimit> items)
      implements Command<Sale> {}

  record ChangeStock(
      String sale, List<StockChange> items, @Nullable String reason, @Nullable String key)
      implements Command<Sale> {}

  record DeleteSale(String sale, boolean force) implements Command<Deletion> {}

  record Deletion(String sale) {}

  /** The token tells this request's own purchase from an earlier one with the same key. */
  record Buy(
      String sale,
      String id,
      String token,
      @Nullable String buyer,
      @Nullable String reference,
      Cart cart)
      implements Command<Receipt> {}

  record GetPurchase(String sale, String id) implements Query<Receipt> {}

  /** Without a token it is forced. */
  record Act(String sale, String id, @Nullable String token, Action action)
      implements Command<Purchase> {}

  record ListPurchases(String sale, PurchaseFilter filter, @Nullable String cursor, int limit)
      implements Query<Page<Purchase>> {}

  record ReadFeed(
      String sale, @Nullable Instant saleCreatedAt, long after, int limit, Duration patience)
      implements Query<FeedPage> {}

  record AuditSale(String sale) implements Query<Audit> {}
}
