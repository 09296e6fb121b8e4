package dev.stockade.faults;

import static java.util.stream.Collectors.groupingBy;

import dev.stockade.fairness.FairnessAudit;
import dev.stockade.faults.Checker.Violation;
import io.vertx.core.json.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Compares what was shown of a drop with its feed, once everybody has had a turn. */
final class DropChecker {
  private final Findings found = new Findings();

  private DropChecker() {}

  static Map<Violation, List<String>> check(
      List<JsonObject> purchasesSeen, Collection<JsonObject> queuesSeen, List<JsonObject> feed) {
    DropChecker checker = new DropChecker();
    checker.checkTurns(purchasesSeen, feed);
    checker.checkDraw(queuesSeen, feed);
    FairnessAudit audit = new FairnessAudit();
    feed.forEach(audit::replay);
    checker.found.note(audit.breach() != null, Violation.UNFAIR, String.valueOf(audit.breach()));
    return checker.found.all();
  }

  private void checkTurns(List<JsonObject> purchasesSeen, List<JsonObject> feed) {
    Map<String, List<JsonObject>> holdsByBuyer =
        ofType("purchase-held", feed).stream()
            .map(event -> event.getJsonObject("purchase"))
            .collect(groupingBy(hold -> hold.getString("buyer")));
    holdsByBuyer.forEach(
        (buyer, holds) -> found.note(holds.size() > 1, Violation.TWO_TURNS, buyer));
    for (JsonObject seen : purchasesSeen) {
      String buyer = seen.getString("buyer");
      List<JsonObject> holds = holdsByBuyer.getOrDefault(buyer, List.of());
      found.note(!anyHas("createdAt", seen, holds), Violation.PLACE_LOST, buyer);
      found.note(
          seen.getString("heldAt") != null && !anyHas("heldAt", seen, holds),
          Violation.TURN_TAKEN_BACK,
          buyer);
    }
  }

  private void checkDraw(Collection<JsonObject> queuesSeen, List<JsonObject> feed) {
    List<JsonObject> draws = ofType("queue-drawn", feed);
    found.note(draws.size() != 1, Violation.DRAW_CHANGED, draws.size() + " draws");
    for (JsonObject seen : queuesSeen) {
      boolean kept =
          draws.stream()
              .anyMatch(
                  draw ->
                      draw.getString("seed").equals(seen.getString("seed"))
                          && draw.getString("at").equals(seen.getString("drawnAt")));
      found.note(seen.getString("seed") != null && !kept, Violation.DRAW_CHANGED, seen.encode());
    }
  }

  private static boolean anyHas(String time, JsonObject seen, List<JsonObject> holds) {
    return holds.stream().anyMatch(hold -> hold.getString(time).equals(seen.getString(time)));
  }

  private static List<JsonObject> ofType(String type, List<JsonObject> feed) {
    return feed.stream().filter(event -> event.getString("type").equals(type)).toList();
  }
}
