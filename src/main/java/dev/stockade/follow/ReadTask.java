package dev.stockade.follow;

import dev.stockade.inventory.Outcome;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FeedReader.Continuation;
import io.vertx.core.Future;

/** One stretch of following one sale. It reads the next page while the consumer takes the last. */
public record ReadTask(FeedReader feed, String sale, PageConsumer consumer) {
  // Then other sales go first.
  private static final int MOST_PAGES = 25;
  private static final Future<Boolean> OVER = Future.succeededFuture(false);

  /** Answers whether it left events that another task could take at once. */
  Future<Boolean> run() {
    return consumer.resume().compose(position -> position.map(this::runFrom).orElse(OVER));
  }

  private Future<Boolean> runFrom(Bookmark from) {
    int room = consumer.roomAfter(from);
    return room == 0 ? OVER : await(from, feed.readOn(from, room), MOST_PAGES);
  }

  private Future<Boolean> await(
      Bookmark from, Future<Outcome<Continuation>> reading, int pagesLeft) {
    return reading.compose(
        outcome ->
            outcome.match(
                page -> handOver(from, page, pagesLeft),
                // The next round finds out what has become of the sale.
                refusal -> OVER));
  }

  private Future<Boolean> handOver(Bookmark from, Continuation page, int pagesLeft) {
    if (!page.intact()) {
      return consumer.diverged(from, page.latestSeq()).map(false);
    }
    if (page.events().isEmpty()) {
      return OVER;
    }
    Bookmark end = page.end();
    Future<Boolean> accepting = consumer.accept(from, page);
    int room = end.seq() < page.latestSeq() ? consumer.roomAfter(end) : 0;
    if (room == 0 || pagesLeft == 1) {
      return accepting.map(accepted -> accepted && room > 0);
    }
    Future<Outcome<Continuation>> next = feed.readOn(end, room);
    return accepting.compose(accepted -> accepted ? await(end, next, pagesLeft - 1) : OVER);
  }
}
