package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.index.FeedScan;
import dev.stockade.store.index.Term;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one purchase's events, which the index has under its id. */
public final class History {
  private History() {}

  public static Future<Outcome<List<Event>>> read(
      StoreContext context, Command.ReadHistory read, Deadline deadline, Steps steps) {
    List<EventJoin.Numbered> entries = new ArrayList<>();
    FeedScan.Visitor collect =
        (seq, event) -> {
          if (event.id().equals(read.id()) && entries.size() <= EventJoin.MOST_LINES) {
            entries.add(new EventJoin.Numbered(seq, event));
          }
        };
    Term term = Term.of(read.sale(), read.id());
    return Refusals.then(
        new FeedReader(context).end(read.sale(), null, deadline),
        end -> {
          FeedScan scan =
              new FeedScan(context, read.sale(), end.saleCreatedAt(), term, 0, end.latestSeq());
          return scan.finish(collect, deadline, steps)
              .compose(rest -> join(context, scan.setup(), entries, rest));
        });
  }

  private static Future<Outcome<List<Event>>> join(
      StoreContext context,
      @Nullable Setup setup,
      List<EventJoin.Numbered> entries,
      Deadline deadline) {
    if (setup == null || entries.isEmpty()) {
      return Future.succeededFuture(Outcome.refused(Refusal.PURCHASE_NOT_FOUND));
    }
    return EventJoin.of(context, setup, entries, deadline)
        .map(outcome -> outcome.map(events -> whole(events, entries.size())));
  }

  private static List<Event> whole(List<Event> events, int count) {
    if (events.size() < count) {
      throw new InvalidInputException(
          "The purchase", "has too long a history for one answer: read the sale's events instead");
    }
    return events;
  }
}
