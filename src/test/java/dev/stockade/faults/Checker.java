package dev.stockade.faults;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares what clients were told with what the books say. */
final class Checker {
  enum Violation {
    PURCHASE_LOST,
    CONFIRM_LOST,
    EVENT_TAKEN_BACK,
    OVERSOLD,
    STRANDED,
    BOUGHT_TWICE,
    REFUSAL_TOOK_EFFECT,
    UNEXPECTED_ANSWER,
    AUDIT_FAILED,
    PLACE_LOST,
    TWO_TURNS,
    TURN_TAKEN_BACK,
    DRAW_CHANGED,
    UNFAIR
  }

  private static final Set<Integer> TO_BUY = Set.of(200, 201, 409, 503, 504, Attempt.NO_ANSWER);
  private static final Set<Integer> TO_CONFIRM = Set.of(200, 503, 504, Attempt.NO_ANSWER);

  private final Findings found = new Findings();

  private Checker() {}

  /**
   * Each violation with the keys or figures that show it. The clients must have settled every doubt
   * by retrying, so that a purchase that nobody was told of is a fault.
   */
  static Map<Violation, List<String>> check(
      long stock, List<Order> orders, List<JsonObject> eventsSeen, Books books) {
    Checker checker = new Checker();
    Map<String, List<Books.Entry>> byKey =
        books.purchases().stream().collect(Collectors.groupingBy(Books.Entry::key));
    for (Order order : orders) {
      List<Books.Entry> entries = byKey.getOrDefault(order.key(), List.of());
      checker.checkBuys(order, entries.size());
      checker.checkConfirms(order, entries.stream().anyMatch(Books.Entry::confirmed));
    }

    long promised = orders.stream().filter(Order::isBought).mapToLong(Order::quantity).sum();
    String units = promised + " promised, " + books.taken() + " taken, of " + stock;
    checker.found.note(Math.max(promised, books.taken()) > stock, Violation.OVERSOLD, units);
    checker.found.note(books.taken() > promised, Violation.STRANDED, units);
    checker.found.note(!books.auditIsConsistent(), Violation.AUDIT_FAILED, units);
    for (int i = 0; i < eventsSeen.size(); i++) {
      boolean kept = i < books.feed().size() && books.feed().get(i).equals(eventsSeen.get(i));
      checker.found.note(!kept, Violation.EVENT_TAKEN_BACK, "seq " + (i + 1));
    }
    return checker.found.all();
  }

  private void checkBuys(Order order, int stored) {
    List<Attempt> buys = order.buys();
    long tokens =
        buys.stream().filter(Attempt::isAcknowledged).map(Attempt::token).distinct().count();
    // A replay proves that an earlier attempt bought, so one of those must have admitted as much.
    boolean replaysARefusal =
        buys.stream()
            .dropWhile(Attempt::isUnavailable)
            .limit(1)
            .anyMatch(first -> first.status() == 200);

    found.note(order.isBought() && stored == 0, Violation.PURCHASE_LOST, order.key());
    found.note(stored > 1 || tokens > 1, Violation.BOUGHT_TWICE, order.key());
    found.note(
        replaysARefusal || (!order.isBought() && stored > 0),
        Violation.REFUSAL_TOOK_EFFECT,
        order.key());
    checkStatuses(order, buys, TO_BUY);
  }

  private void checkConfirms(Order order, boolean stored) {
    found.note(order.isConfirmed() && !stored, Violation.CONFIRM_LOST, order.key());
    found.note(!order.isConfirmed() && stored, Violation.REFUSAL_TOOK_EFFECT, order.key());
    checkStatuses(order, order.confirms(), TO_CONFIRM);
  }

  private void checkStatuses(Order order, List<Attempt> attempts, Set<Integer> allowed) {
    for (Attempt attempt : attempts) {
      found.note(
          !allowed.contains(attempt.status()),
          Violation.UNEXPECTED_ANSWER,
          order.key() + " got " + attempt.status());
    }
  }
}
