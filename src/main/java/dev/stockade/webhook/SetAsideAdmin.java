package dev.stockade.webhook;

import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.SetAsideEvents;
import dev.stockade.store.sale.SaleRegistry;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an operator does with a name's set-aside events. Each method answers the ones concerned. */
public final class SetAsideAdmin {
  /** Every sale, one sale, or one event of a sale. */
  public record Selection(@Nullable String sale, @Nullable Long seq) {
    private static final Pattern FORM = Pattern.compile("([\\w.-]+)(?::(\\d{1,18}))?");

    /** Reads {@code SALE} or {@code SALE:SEQ}. An empty text selects everything. */
    public static Selection parse(String text) {
      if (text.isEmpty()) {
        return new Selection(null, null);
      }
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        throw new IllegalArgumentException("must be a sale's id, or SALE:SEQ for one event");
      }
      return new Selection(
          parts.group(1), parts.group(2) == null ? null : Long.valueOf(parts.group(2)));
    }
  }

  private static final int SALES_AT_ONCE = 20;

  private final SaleRegistry registry;
  private final SetAsideEvents events;

  public SetAsideAdmin(StoreContext store, WebhookName name) {
    registry = new SaleRegistry(store);
    events = new SetAsideEvents(store, new FollowerPositions(store, name.followerId()));
  }

  public Future<List<SetAsideEvents.Entry>> list(Selection selection) {
    return visit(selection, entry -> true, entry -> Future.succeededFuture());
  }

  /** Has the running sender try them now. */
  public Future<List<SetAsideEvents.Entry>> retry(Selection selection) {
    return visit(selection, entry -> true, events::makeDue);
  }

  /** Gives up on refused events. Those that waited for them are sent. */
  public Future<List<SetAsideEvents.Entry>> drop(Selection selection) {
    return visit(
        selection, SetAsideEvents.Entry::wasRefused, entry -> events.remove(entry, entry.seq()));
  }

  private Future<List<SetAsideEvents.Entry>> visit(
      Selection selection,
      Predicate<SetAsideEvents.Entry> applies,
      Function<SetAsideEvents.Entry, Future<?>> action) {
    Set<SetAsideEvents.Entry> found =
        new TreeSet<>(
            Comparator.comparing(SetAsideEvents.Entry::sale)
                .thenComparingLong(SetAsideEvents.Entry::seq));
    Function<SetAsideEvents.Entry, Future<?>> visitor =
        entry ->
            (selection.seq == null || selection.seq == entry.seq())
                    && applies.test(entry)
                    && found.add(entry)
                ? action.apply(entry)
                : Future.succeededFuture();
    Future<List<String>> sales =
        selection.sale == null ? registry.all() : Future.succeededFuture(List.of(selection.sale));
    return sales.compose(ids -> visitSales(ids, visitor)).map(done -> List.copyOf(found));
  }

  private Future<Void> visitSales(
      List<String> sales, Function<SetAsideEvents.Entry, Future<?>> visitor) {
    Future<Void> done = Future.succeededFuture();
    for (int from = 0; from < sales.size(); from += SALES_AT_ONCE) {
      List<String> some = sales.subList(from, Math.min(from + SALES_AT_ONCE, sales.size()));
      done =
          done.compose(
              earlier ->
                  Future.all(some.stream().map(sale -> events.visitAll(sale, visitor)).toList())
                      .mapEmpty());
    }
    return done;
  }
}
