package dev.stockade.sink;

import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The audit's check that erased text is gone from a copy. The feed shows a purchase as erased in
 * all its events, even when the erasure came after the snapshot. So text in a row is a fault only
 * if the snapshot also has the purchase-erased event. The findings never quote that text.
 */
final class ErasureCheck {
  private static final List<String> TEXT = List.of("buyer", "reference", "paymentReference");

  private final Set<String> erasedInSnapshot = new HashSet<>();
  // For each purchase that the feed shows as erased, the rows that do not.
  private final Map<String, List<String>> leftovers = new TreeMap<>();

  void expect(String purchase) {
    erasedInSnapshot.add(purchase);
  }

  /** Erases the row in memory if the purchase is erased, so that the rest can be compared. */
  void allowForInPurchase(JsonObject row, JsonObject purchase) {
    if (isErased(purchase) && erase(row)) {
      note(purchase, "its row in purchases");
    }
  }

  /** As {@link #allowForInPurchase}, for a row of the events table. */
  void allowForInEvent(JsonObject row, JsonObject event) {
    JsonObject purchase = event.getJsonObject("purchase");
    if (purchase == null || !isErased(purchase)) {
      return;
    }
    boolean hadText = row.remove("reason") != null;
    if (row.getValue("event") instanceof JsonObject copied) {
      hadText |= copied.remove("reason") != null;
      hadText |= copied.getValue("purchase") instanceof JsonObject inner && erase(inner);
      // The feed adds the lot at the erasure or the draw, either of which may follow the copy.
      copied.getMap().putIfAbsent("lot", event.getValue("lot"));
    }
    if (hadText) {
      note(purchase, "event " + event.getLong("seq"));
    }
  }

  void report(Findings findings) {
    leftovers.keySet().retainAll(erasedInSnapshot);
    leftovers.forEach(
        (id, rows) ->
            findings.add(
                "purchase " + id + " is erased in Redis, but not in " + String.join(", ", rows)));
  }

  private void note(JsonObject purchase, String row) {
    leftovers.computeIfAbsent(purchase.getString("id"), id -> new ArrayList<>()).add(row);
  }

  /** Answers whether that changed anything. */
  private static boolean erase(JsonObject purchase) {
    boolean changed = !isErased(purchase);
    for (String field : TEXT) {
      changed |= purchase.remove(field) != null;
    }
    purchase.put("erased", true);
    return changed;
  }

  private static boolean isErased(JsonObject purchase) {
    return Boolean.TRUE.equals(purchase.getValue("erased"));
  }
}
