package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.index.SaleIndex;
import dev.stockade.store.sale.SaleRegistry;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of purchases in all sales, newest sale first. It glances at the index of every
 * sale, and then lists those that may have the text, one after another.
 */
public final class PurchaseSearch {
  private static final int GLANCES_AT_ONCE = 500;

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
  private final Steps steps;
  private final Queue<Stop> stops = new PriorityQueue<>(Stop.ORDER);
  private final List<Purchase> found = new ArrayList<>();
  private final Promise<Outcome<Page<Purchase>>> result = Promise.promise();
  private final Stop from;
  private final String fromCursor;
  // Listing gets a whole request's time, however long the glances took.
  private Deadline deadline;

  private PurchaseSearch(
      StoreContext context, Command.SearchPurchases search, Deadline deadline, Steps steps) {
    this.context = context;
    this.search = search;
    this.deadline = deadline;
    this.steps = steps;
    Matcher cursor = CURSOR.matcher(requireNonNullElse(search.cursor(), ""));
    if (search.cursor() == null) {
      from = new Stop(Long.MAX_VALUE, "");
      fromCursor = from.start();
    } else if (cursor.matches()) {
      from = new Stop(Long.parseLong(cursor.group("createdAt")), cursor.group("sale"));
      fromCursor = cursor.group("listing");
    } else {
      throw PurchaseListing.badCursor();
    }
  }

  public static Future<Outcome<Page<Purchase>>> run(
      StoreContext context, Command.SearchPurchases search, Deadline deadline, Steps steps) {
    PurchaseSearch run = new PurchaseSearch(context, search, deadline, steps);
    new SaleRegistry(context).all(search.prefixes()).onComplete(run::glanceAt, run.result::fail);
    return run.result.future();
  }

  private void glanceAt(List<String> sales) {
    int count = Math.min(GLANCES_AT_ONCE, sales.size());
    Future<?> glances = Future.all(sales.subList(0, count).stream().map(this::glanceAt).toList());
    if (count == sales.size()) {
      glances.onComplete(all -> listFirst(), result::fail);
    } else {
      glances
          .compose(some -> steps.next())
          .onComplete(
              next -> {
                deadline = next;
                glanceAt(sales.subList(count, sales.size()));
              },
              result::fail);
    }
  }

  private Future<Void> glanceAt(String sale) {
    return new SaleIndex(context)
        .glance(sale, search.q(), deadline)
        .map(
            outcome -> {
              // A sale that has gone, or that a newer release stored, has nothing to find.
              if (outcome instanceof Outcome.Done<SaleIndex.Glance> glance
                  && glance.value().mayHaveText()) {
                Stop stop = new Stop(glance.value().saleCreatedAt().toEpochMilli(), sale);
                if (Stop.ORDER.compare(stop, from) >= 0) {
                  stops.add(stop);
                }
              }
              return null;
            });
  }

  private void listFirst() {
    Stop first = stops.peek();
    if (first == null) {
      finish(null);
    } else {
      list(first.equals(from) ? fromCursor : first.start());
    }
  }

  private void list(String cursor) {
    String sale = stops.remove().sale();
    Command.ListPurchases list =
        new Command.ListPurchases(
            sale, PurchaseFilter.matching(search.q()), cursor, search.limit() - found.size());
    PurchaseListing.run(context, list, deadline, steps)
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
      steps.next().onComplete(renewed -> goOnTo(next), result::fail);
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
