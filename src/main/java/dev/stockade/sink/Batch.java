package dev.stockade.sink;

import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Rules;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader.Continuation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Consecutive pages of one sale, which are written in one transaction with the new bookmark. */
final class Batch {
  private static final String RULE_COLUMNS =
      "paused, opens_at, closes_at, limit_per_buyer, hold_seconds, max_hold_seconds";
  private static final String BEGIN =
      "INSERT INTO stockade.sales ("
          + RULE_COLUMNS
          + ", id, created_at, seq, seq_digest, stock, available, held, sold)"
          + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, '', 0, 0, 0, 0) ON CONFLICT DO NOTHING";
  private static final String CHANGE_RULES =
      "UPDATE stockade.sales SET ("
          + RULE_COLUMNS
          + ") = (?, ?, ?, ?, ?, ?) WHERE id = ? AND created_at = ?";
  // It locks the sale's row, so a second sink waits here and then finds that the events are taken.
  private static final String ADVANCE =
      """
      UPDATE stockade.sales SET seq = ?, seq_digest = ?, filled_seq = ?, filled_digest = ?,
        stock = stock + ?, available = available + ?, held = held + ?, sold = sold + ?
      WHERE id = ? AND created_at = ? AND seq = ? AND seq_digest = ?
        AND filled_seq = seq AND stopped_reason IS NULL
      """;
  private static final List<String> TABLES_OF_A_SALE =
      List.of("purchases", "purchase_items", "items", "events");

  private final Bookmark from;
  private final List<Event> events = new ArrayList<>();
  private final ItemRows items = new ItemRows();
  private final PurchaseRows purchases = new PurchaseRows();
  private Bookmark to;
  private int pages;

  Batch(Bookmark from) {
    this.from = from;
    to = from;
  }

  void add(Continuation page) {
    events.addAll(page.events());
    items.add(page.events());
    purchases.add(page.events());
    to = page.end();
    pages++;
  }

  int pages() {
    return pages;
  }

  Bookmark end() {
    return to;
  }

  /** False means that the copy did not stand where the batch begins, and nothing was written. */
  boolean write(Session session) throws SQLException {
    if ((from.seq() == 0 && !begin(session)) || !advance(session)) {
      return false;
    }
    Event withRules = EventRows.lastWithRules(events);
    if (withRules != null) {
      writeRules(session, CHANGE_RULES, withRules);
    }
    EventRows.write(session, from, events);
    items.write(session, from);
    purchases.write(session, from);
    return true;
  }

  private boolean begin(Session session) throws SQLException {
    if (!writeRules(session, BEGIN, events.get(0))) {
      return false;
    }
    // So deleting a row of `sales` is all it takes to copy that sale again.
    for (String table : TABLES_OF_A_SALE) {
      session.update(
          "DELETE FROM stockade." + table + " WHERE sale = ? AND sale_created_at = ?",
          from.sale(),
          from.saleCreatedAt());
    }
    return true;
  }

  private boolean advance(Session session) throws SQLException {
    Counts change = items.totals();
    int moved =
        session.update(
            ADVANCE,
            to.seq(),
            to.digest(),
            to.seq(),
            to.digest(),
            change.stock(),
            change.available(),
            change.held(),
            change.sold(),
            from.sale(),
            from.saleCreatedAt(),
            from.seq(),
            from.digest());
    return moved == 1;
  }

  private boolean writeRules(Session session, String sql, Event event) throws SQLException {
    Rules rules =
        event instanceof Event.SaleCreated created
            ? created.rules()
            : ((Event.SaleChanged) event).rules();
    int written =
        session.update(
            sql,
            rules.paused(),
            rules.opensAt(),
            rules.closesAt(),
            rules.limitPerBuyer(),
            rules.holdSeconds(),
            rules.maxHoldSeconds(),
            from.sale(),
            from.saleCreatedAt());
    return written == 1;
  }
}
