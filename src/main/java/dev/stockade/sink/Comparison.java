package dev.stockade.sink;

import static dev.stockade.sink.ExpectedItems.listed;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a feed beside a copy's events and purchases, all in the order of seq: each purchase's row
 * must be what its last event says. It remembers only the items, and the purchases that are between
 * two events.
 */
final class Comparison {
  private static final List<String> RULE_COLUMNS =
      List.of("paused", "opensAt", "closesAt", "limitPerBuyer", "holdSeconds", "maxHoldSeconds");
  private static final List<String> PURCHASE_FIELDS =
      List.of(
          "status",
          "buyer",
          "reference",
          "paymentReference",
          "createdAt",
          "updatedAt",
          "heldAt",
          "expiresAt",
          "confirmedAt",
          "cause",
          "weight",
          "alternatives",
          "choice",
          "erased");
  private static final List<String> LINE_FIELDS = List.of("quantity", "refunded", "restocked");
  private static final List<String> ITEM_FIELDS =
      Stream.of(ExpectedItems.COUNTS, ExpectedItems.SETTINGS, List.of("wanted", "uses"))
          .flatMap(List::stream)
          .toList();
  private static final List<String> EVENT_COLUMNS = List.of("at", "type", "actor", "reason");

  private final CopyReader copy;
  private final JsonObject sale;
  private final Findings findings;
  private final Cursor purchases;
  private final Cursor events;
  private final long filledSeq;
  private final ExpectedItems items = new ExpectedItems();
  private final ErasureCheck erasures = new ErasureCheck();
  // The seqs of their events so far.
  private final Map<String, JsonArray> awaitingRow = new LinkedHashMap<>();
  private JsonObject rules = new JsonObject();
  private long seq;

  /** Takes the sale's row in the reader's snapshot. */
  Comparison(CopyReader copy, JsonObject sale, Findings findings) throws IOException {
    this.copy = copy;
    this.sale = sale;
    this.findings = findings;
    purchases = copy.purchases();
    events = copy.events();
    filledSeq = sale.getLong("filledSeq");
  }

  /** Takes the feed's next event. */
  void take(JsonObject event) throws IOException {
    seq = event.getLong("seq");
    JsonObject purchase = event.getJsonObject("purchase");
    if (purchase != null) {
      awaitingRow.computeIfAbsent(purchase.getString("id"), id -> new JsonArray()).add(seq);
    }
    for (JsonObject row; (row = purchases.nextUpTo(seq)) != null; ) {
      if (purchase != null && purchase.getString("id").equals(row.getString("id"))) {
        comparePurchase(row, purchase, awaitingRow.remove(row.getString("id")));
      } else {
        reportStray(row);
      }
    }
    if (seq <= filledSeq) {
      compareEvent(event, purchase);
    }
    followSale(event);
  }

  /** After the last event, compares the sale's own row and its items. */
  void finish() throws IOException {
    if (seq < findings.seq()) {
      findings.add("the feed in Redis ends at event " + seq);
    }
    for (JsonObject row; (row = purchases.nextUpTo(Long.MAX_VALUE)) != null; ) {
      reportStray(row);
    }
    for (String id : awaitingRow.keySet()) {
      findings.add("purchase " + id + " is missing from PostgreSQL, or out of date there");
    }
    for (String id : copy.purchasesWithOnlyItems()) {
      findings.add("purchase " + id + " has rows in purchase_items, but none in purchases");
    }
    for (JsonObject row; (row = events.nextUpTo(Long.MAX_VALUE)) != null; ) {
      reportStrayEvent(row);
    }
    erasures.report(findings);
    findings.compare("the sale", RULE_COLUMNS, sale, rules);
    // The counts are added up from the rows that were matched.
    boolean counted = awaitingRow.isEmpty();
    if (counted) {
      findings.compare("the sale", ExpectedItems.COUNTS, sale, items.totals());
    }
    if (filledSeq < findings.seq()) {
      findings.add("its items and events are filled in only up to event " + filledSeq);
      return;
    }
    Object stored = sale.getValue("rules");
    findings.compare("the sale", "rules", stored, withoutLaterRules(rules, stored));
    if (counted) {
      findings.compareItems("the sale", ITEM_FIELDS, copy.items(), items.all());
    }
  }

  private void followSale(JsonObject event) {
    switch (event.getString("type")) {
      case "sale-created" -> {
        for (JsonObject item : takeRules(event)) {
          items.create(item);
          items.restock(item, item.getLong("stock"));
        }
      }
      case "sale-changed" -> takeRules(event).forEach(items::change);
      case "stock-changed" -> {
        for (JsonObject change : listed(event, "items")) {
          if (change.getBoolean("created")) {
            items.create(change);
          }
          items.restock(change, change.getLong("delta"));
        }
      }
      case "purchase-erased" -> erasures.expect(event.getJsonObject("purchase").getString("id"));
      default -> {}
    }
  }

  /** Answers the items that came with them. */
  private List<JsonObject> takeRules(JsonObject event) {
    rules = event.getJsonObject("sale").copy();
    rules.remove("items");
    return listed(event.getJsonObject("sale"), "items");
  }

  private void comparePurchase(JsonObject row, JsonObject purchase, @Nullable JsonArray seqs) {
    String subject = "purchase " + row.getString("id");
    erasures.allowForInPurchase(row, purchase);
    // The API leaves these two out where they have their defaults.
    JsonObject expected = JsonObject.of("weight", 1, "erased", false).mergeIn(purchase);
    findings.compare(subject, PURCHASE_FIELDS, row, expected);
    findings.compare(subject, "eventSeqs", row.getValue("eventSeqs"), seqs);
    findings.compareItems(subject, LINE_FIELDS, listed(row, "items"), listed(purchase, "items"));
    items.count(purchase);
  }

  private void compareEvent(JsonObject event, @Nullable JsonObject purchase) throws IOException {
    for (JsonObject row; (row = events.nextUpTo(seq - 1)) != null; ) {
      reportStrayEvent(row);
    }
    String subject = "event " + seq;
    JsonObject row = events.nextUpTo(seq);
    if (row == null) {
      findings.add(subject + " is missing from PostgreSQL");
      return;
    }
    erasures.allowForInEvent(row, event);
    findings.compare(subject, EVENT_COLUMNS, row, event);
    findings.compare(
        subject,
        "purchase",
        row.getValue("purchase"),
        purchase == null ? null : purchase.getString("id"));
    JsonObject expected = event;
    if (event.containsKey("sale") && row.getValue("event") instanceof JsonObject stored) {
      JsonObject known = withoutLaterRules(event.getJsonObject("sale"), stored.getValue("sale"));
      expected = event.copy().put("sale", known);
    }
    findings.compare(subject, "event", row.getValue("event"), expected);
  }

  /**
   * The API shows a rule in old events too, which were copied before the rule existed. A missing
   * member equals null anyway, so only a rule with another default must be left out.
   */
  private static JsonObject withoutLaterRules(JsonObject shown, @Nullable Object stored) {
    JsonObject known = shown.copy();
    if (stored instanceof JsonObject copied
        && copied.getValue("queue") instanceof JsonObject copiedQueue
        && !copiedQueue.containsKey("publicJoin")
        && known.getValue("queue") instanceof JsonObject queue) {
      queue.getMap().remove("publicJoin", false);
    }
    return known;
  }

  private void reportStray(JsonObject row) {
    findings.add(
        "purchase %s is %s in PostgreSQL by event %d, but Redis has no such event for it"
            .formatted(row.getString("id"), row.getString("status"), row.getLong("seq")));
  }

  private void reportStrayEvent(JsonObject row) {
    findings.add(
        "event %d (%s) is only in PostgreSQL".formatted(row.getLong("seq"), row.getString("type")));
  }
}
