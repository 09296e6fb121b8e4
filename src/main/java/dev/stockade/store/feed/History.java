package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.EventCodec;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;

/** Collects one purchase's events. There is no index, so it walks the sale's whole feed. */
public final class History {
  private static final int MOST_BYTES = 2 << 20;

  private final Command.ReadHistory read;
  private final FeedScan scan;
  private final Promise<Outcome<List<Event>>> result = Promise.promise();
  private final List<Event> events = new ArrayList<>();
  private int bytes;

  private History(Command.ReadHistory read, FeedScan scan) {
    this.read = read;
    this.scan = scan;
  }

  public static Future<Outcome<List<Event>>> read(
      StoreContext context, Command.ReadHistory read, Deadline deadline) {
    return Refusals.then(
        new FeedReader(context).end(read.sale(), null, deadline),
        end -> {
          History history =
              new History(read, new FeedScan(context, read.sale(), 0, end.latestSeq()));
          history.walk(deadline);
          return history.result.future();
        });
  }

  private void walk(Deadline deadline) {
    if (scan.isDone()) {
      result.complete(
          events.isEmpty() ? Outcome.refused(Refusal.PURCHASE_NOT_FOUND) : Outcome.done(events));
    } else {
      scan.step(this::visit, deadline)
          .compose(stepped -> deadline.nextStep())
          .onComplete(this::walk, result::fail);
    }
  }

  private void visit(long seq, byte[] event) {
    EventCodec.Mention mention = EventCodec.mention(event);
    if (mention != null && mention.id().equals(read.id())) {
      bytes += event.length;
      if (bytes > MOST_BYTES) {
        throw new InvalidInputException(
            "The purchase",
            "has too long a history for one answer: read the sale's events instead");
      }
      events.add(EventCodec.decode(read.sale(), seq, event));
    }
  }
}
