package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.store.StoreContext;
import dev.stockade.store.sale.Sales;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of purchases in all sales, newest sale first, by listing one sale after another.
 */
public final class PurchaseSearch {
  // A listing's cursor, and its sale.
  private static final Pattern CURSOR =
      Pattern.compile("(?<listing>(?<createdAt>\\d{1,15})-\\d{1,15})-(?<sale>[\\w.-]{1,64})");

  private record Stop(long createdAt, String sale) {
    static final Comparator<Stop> ORDER =
        Comparator.comparingLong(Stop::createdAt).reversed().thenComparing(Stop::sale);

    String start() {
      return PurchaseListing.cursor(createdAt, 0);
    }
  }

  private final StoreContext context;
  private final Command.SearchPurchases search;
  private final Deadline deadline;
  private final Deque<Stop> stops = new ArrayDeque<>();
  private final List<Purchase> found = new ArrayList<>();
  private final Promise<Outcome<Page<Purchase>>> result = Promise.promise();

  public PurchaseSearch(StoreContext context, Command.SearchPurchases search, Deadline deadline) {
    this.context = context;
    this.search = search;
    this.deadline = deadline;
  }

  public Future<Outcome<Page<Purchase>>> run(Sales sales) {
    Matcher cursor = CURSOR.matcher(requireNonNullElse(search.cursor(), ""));
    if (search.cursor() != null && !cursor.matches()) {
      throw PurchaseListing.badCursor();
    }
    Stop from =
        search.cursor() == null
            ? new Stop(Long.MAX_VALUE, "")
            : new Stop(Long.parseLong(cursor.group("createdAt")), cursor.group("sale"));
    return sales
        .creationTimes(search.prefixes(), deadline)
        .compose(
            times -> {
              times.entrySet().stream()
                  .map(sale -> new Stop(sale.getValue().toEpochMilli(), sale.getKey()))
                  .filter(stop -> Stop.ORDER.compare(stop, from) >= 0)
                  .sorted(Stop.ORDER)
                  .forEach(stops::add);
              if (stops.isEmpty()) {
                finish(null);
              } else {
                list(
                    stops.element().equals(from)
                        ? cursor.group("listing")
                        : stops.element().start());
              }
              return result.future();
            });
  }

  private void list(String cursor) {
    String sale = stops.remove().sale();
    Command.ListPurchases list =
        new Command.ListPurchases(
            sale, PurchaseFilter.matching(search.q()), cursor, search.limit() - found.size());
    PurchaseListing.run(context, list, deadline)
        // A sale that has gone meanwhile has nothing to find.
        .map(outcome -> outcome.match(page -> page, gone -> new Page<Purchase>(List.of(), null)))
        .onComplete(page -> take(sale, page), result::fail);
  }

  private void take(String sale, Page<Purchase> page) {
    found.addAll(page.entries());
    Stop next = stops.peek();
    if (page.next() != null) {
      finish(page.next() + "-" + sale);
    } else if (next == null) {
      finish(null);
    } else if (found.size() == search.limit() || PurchaseListing.fillAPage(found)) {
      finishBefore(next);
    } else {
      deadline.nextStep().onComplete(renewed -> goOnTo(next), result::fail);
    }
  }

  private void goOnTo(Stop next) {
    if (PurchaseListing.isHalfGone(deadline)) {
      finishBefore(next);
    } else {
      list(next.start());
    }
  }

  private void finishBefore(Stop next) {
    finish(next.start() + "-" + next.sale());
  }

  private void finish(@Nullable String next) {
    result.complete(Outcome.done(new Page<>(found, next)));
  }
}
