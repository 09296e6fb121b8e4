package dev.stockade.store.feed;

import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;

/** Collects one purchase's events. There is no index, so it walks the sale's whole feed. */
public final class History {
  private final StoreContext context;
  private final Command.ReadHistory read;
  private final FeedScan scan;
  private final Promise<Outcome<List<Event>>> result = Promise.promise();
  private final List<EventJoin.Numbered> entries = new ArrayList<>();

  private History(StoreContext context, Command.ReadHistory read, FeedScan scan) {
    this.context = context;
    this.read = read;
    this.scan = scan;
  }

  public static Future<Outcome<List<Event>>> read(
      StoreContext context, Command.ReadHistory read, Deadline deadline) {
    return Refusals.then(
        new FeedReader(context).end(read.sale(), null, deadline),
        end -> {
          History history = new History(context, read, new FeedScan(context, read.sale(), end, 0));
          history.walk(deadline);
          return history.result.future();
        });
  }

  private void walk(Deadline deadline) {
    if (!scan.isDone()) {
      scan.step(this::visit, deadline)
          .compose(stepped -> deadline.nextStep())
          .onComplete(this::walk, result::fail);
    } else if (entries.isEmpty()) {
      result.complete(Outcome.refused(Refusal.PURCHASE_NOT_FOUND));
    } else {
      EventJoin.of(context, requireNonNull(scan.setup()), entries, deadline)
          .map(outcome -> outcome.map(this::whole))
          .onComplete(result);
    }
  }

  private void visit(long seq, Block.Entry entry) {
    if (entry instanceof Block.OfPurchase event
        && event.id().equals(read.id())
        && entries.size() <= EventJoin.MOST_LINES) {
      entries.add(new EventJoin.Numbered(seq, entry));
    }
  }

  private List<Event> whole(List<Event> events) {
    if (events.size() < entries.size()) {
      throw new InvalidInputException(
          "The purchase", "has too long a history for one answer: read the sale's events instead");
    }
    return events;
  }
}
