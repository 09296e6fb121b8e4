package dev.stockade.inventory;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operation of the contract, already validated, whose result is an {@code R}. An {@code actor}
 * is the name of the staff key that asks; a {@code key} is an Idempotency-Key.
 */
public sealed interface Command<R> {
  /** A command that changes nothing, so its outcome is never in doubt. */
  sealed interface Query<R> extends Command<R> {}

  record CreateSale(String sale, SaleDefinition definition, @Nullable String actor)
      implements Command<Creation> {}

  /** A sale, and whether this very request created it. */
  record Creation(Sale sale, boolean isNew) {}

  /** With no SKUs it reads every item. */
  record GetSale(String sale, List<String> skus) implements Query<Sale> {}

  /** With a state, only the sales that are in it. */
  record ListSales(
      Prefixes prefixes, Sale.@Nullable State state, @Nullable String cursor, int limit)
      implements Query<SaleListing> {}

  /** {@code unreadable} names the page's sales that a newer release stored. */
  record SaleListing(Page<Sale> page, List<String> unreadable) {}

  /** Gives the {@code named} rules their values in {@code rules}, or else their defaults. */
  record ChangeSale(
      String sale,
      Set<Rule> named,
      Rules rules,
      List<ItemChange> items,
      @Nullable String key,
      @Nullable String actor)
      implements Command<Sale> {}

  record ChangeStock(
      String sale,
      List<StockChange> items,
      @Nullable String reason,
      @Nullable String key,
      @Nullable String actor)
      implements Command<Sale> {}

  /** With {@code createdAt}, it leaves alone a sale that has replaced that one. */
  record DeleteSale(String sale, @Nullable Instant createdAt, boolean force)
      implements Command<Deletion> {}

  record Deletion(String sale) {}

  /** The token tells this request's own purchase from an earlier one with the same key. */
  record Buy(
      String sale,
      String id,
      String token,
      @Nullable String buyer,
      @Nullable String reference,
      Cart cart,
      Terms terms)
      implements Command<Receipt> {
    @Override
    public String toString() {
      return "A request for purchase " + id; // The token is a secret.
    }
  }

  /**
   * What a purchase may ask for besides a cart.
   *
   * @param identities already hashed
   * @param isPublic whether a browser sends it, so that its buyer gets one purchase at a time
   */
  record Terms(
      boolean mayWait,
      boolean presale,
      List<String> identities,
      Odds odds,
      boolean isPublic,
      @Nullable String actor) {
    public static final Terms PLAIN = new Terms(false, false, List.of(), Odds.PLAIN, false, null);
  }

  /** Blocks buyers and identities (hashed), or lifts their blocks. A dry run only counts. */
  record Block(
      String sale,
      List<String> buyers,
      List<String> identities,
      boolean blocked,
      boolean dryRun,
      @Nullable String reason,
      @Nullable String actor)
      implements Command<Blocked> {}

  record Blocked(long cancelled) {}

  record GetPurchase(String sale, String id) implements Query<Receipt> {}

  /** Without a token it is forced. */
  record Act(String sale, String id, @Nullable String token, Action action, @Nullable String actor)
      implements Command<Acted> {
    @Override
    public String toString() {
      return "A request to " + action.kind().word() + " purchase " + id; // The token is a secret.
    }
  }

  /** The purchase after an action, and sentences on what the action did not do. */
  record Acted(Receipt receipt, List<String> warnings) {}

  record ListPurchases(String sale, PurchaseFilter filter, @Nullable String cursor, int limit)
      implements Query<Page<Purchase>> {}

  /** In all sales that the prefixes cover, the newest first. */
  record SearchPurchases(Prefixes prefixes, String q, @Nullable String cursor, int limit)
      implements Query<Page<Purchase>> {}

  record ReadHistory(String sale, String id) implements Query<List<Event>> {}

  record ReadTicket(Ticket ticket) implements Query<TicketView> {}

  /** Its refusals tell nothing of the purchase but its status. */
  record LeaveQueue(Ticket ticket) implements Command<TicketView> {}

  record ReadFeed(
      String sale, @Nullable Instant saleCreatedAt, long after, int limit, Duration patience)
      implements Query<FeedPage> {}

  record GetCopyProgress(String sale) implements Query<CopyProgress> {}

  /** A sale's latest event, and the last that any sink has copied. */
  record CopyProgress(long seq, long copiedSeq) {}

  record AuditSale(String sale, boolean deep) implements Query<Audit> {}
}
