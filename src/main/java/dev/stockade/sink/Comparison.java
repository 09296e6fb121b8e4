package dev.stockade.sink;

import static java.util.stream.Collectors.toMap;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a feed beside a copy's purchases, both in the order of seq: each row must be what its
 * purchase's last event says. It remembers only the purchases that are between two events.
 */
final class Comparison {
  private static final List<String> RULES =
      List.of("paused", "opensAt", "closesAt", "limitPerBuyer", "holdSeconds", "maxHoldSeconds");
  private static final List<String> TOTALS = List.of("stock", "available", "held", "sold");
  private static final List<String> PURCHASE_FIELDS =
      List.of(
          "status",
          "buyer",
          "reference",
          "paymentReference",
          "createdAt",
          "updatedAt",
          "expiresAt",
          "confirmedAt");
  private static final List<String> ITEM_FIELDS = List.of("quantity", "refunded", "restocked");

  private final CopyReader copy;
  private final Findings findings;
  private final Set<String> awaitingRow = new LinkedHashSet<>();
  private JsonObject rules = new JsonObject();
  private long seq;
  private long stock;
  private long held;
  private long sold;

  Comparison(CopyReader copy, Findings findings) {
    this.copy = copy;
    this.findings = findings;
  }

  /** Takes the feed's next event. */
  void take(JsonObject event) throws IOException {
    seq = event.getLong("seq");
    JsonObject purchase = event.getJsonObject("purchase");
    if (purchase != null) {
      awaitingRow.add(purchase.getString("id"));
    }
    for (JsonObject row; (row = copy.nextPurchaseUpTo(seq)) != null; ) {
      if (purchase != null && purchase.getString("id").equals(row.getString("id"))) {
        awaitingRow.remove(row.getString("id"));
        comparePurchase(row, purchase);
      } else {
        reportStray(row);
      }
    }
    switch (event.getString("type")) {
      case "sale-created" -> {
        rules = event.getJsonObject("sale");
        stock += sum(rules, "stock");
      }
      case "sale-changed" -> rules = event.getJsonObject("sale");
      case "stock-changed" -> stock += sum(event, "delta");
      default -> {}
    }
  }

  /** After the last event, compares the sale's own row. */
  void finish(JsonObject sale) throws IOException {
    if (seq < findings.seq()) {
      findings.add("the feed in Redis ends at event " + seq);
    }
    for (JsonObject row; (row = copy.nextPurchaseUpTo(Long.MAX_VALUE)) != null; ) {
      reportStray(row);
    }
    for (String id : awaitingRow) {
      findings.add("purchase " + id + " is missing from PostgreSQL, or out of date there");
    }
    for (String id : copy.purchasesWithOnlyItems()) {
      findings.add("purchase " + id + " has rows in purchase_items, but none in purchases");
    }
    compare("the sale", RULES, sale, rules);
    // The totals are added up from the rows that were matched.
    if (awaitingRow.isEmpty()) {
      JsonObject totals =
          JsonObject.of(
              "stock", stock, "available", stock - held - sold, "held", held, "sold", sold);
      compare("the sale", TOTALS, sale, totals);
    }
  }

  private void comparePurchase(JsonObject row, JsonObject purchase) {
    String subject = "purchase " + row.getString("id");
    compare(subject, PURCHASE_FIELDS, row, purchase);
    Map<String, JsonObject> rows = itemsBySku(row);
    itemsBySku(purchase)
        .forEach(
            (sku, item) -> {
              JsonObject itemRow = rows.remove(sku);
              if (itemRow == null) {
                findings.add(
                    subject + ": item " + Json.encode(sku) + " is missing from PostgreSQL");
              } else {
                compare(subject + ", item " + Json.encode(sku), ITEM_FIELDS, itemRow, item);
              }
            });
    for (String sku : rows.keySet()) {
      findings.add(subject + ": item " + Json.encode(sku) + " is only in PostgreSQL");
    }
    addToTotals(purchase);
  }

  private void addToTotals(JsonObject purchase) {
    long kept = sum(purchase, "quantity") - sum(purchase, "refunded");
    held += purchase.getString("status").equals("held") ? kept : 0;
    sold += purchase.getString("status").equals("confirmed") ? kept : 0;
    stock -= sum(purchase, "refunded") - sum(purchase, "restocked");
  }

  private void reportStray(JsonObject row) {
    findings.add(
        "purchase %s is %s in PostgreSQL by event %d, but Redis has no such event for it"
            .formatted(row.getString("id"), row.getString("status"), row.getLong("seq")));
  }

  private void compare(String subject, List<String> fields, JsonObject row, JsonObject expected) {
    for (String field : fields) {
      Object inPostgres = row.getValue(field);
      Object inRedis = expected.getValue(field);
      if (!Objects.equals(widened(inPostgres), widened(inRedis))) {
        findings.add(
            "%s: %s is %s in PostgreSQL, but %s in Redis"
                .formatted(subject, field, Json.encode(inPostgres), Json.encode(inRedis)));
      }
    }
  }

  private static @Nullable Object widened(@Nullable Object value) {
    return value instanceof Integer small ? Long.valueOf(small) : value;
  }

  private static Map<String, JsonObject> itemsBySku(JsonObject owner) {
    return items(owner)
        .collect(toMap(item -> item.getString("sku"), item -> item, (a, b) -> a, TreeMap::new));
  }

  private static long sum(JsonObject owner, String field) {
    return items(owner).mapToLong(item -> item.getLong(field)).sum();
  }

  private static Stream<JsonObject> items(JsonObject owner) {
    return owner.getJsonArray("items").stream().map(JsonObject.class::cast);
  }
}
