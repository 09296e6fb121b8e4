package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.Outcome;
import dev.stockade.store.Durability;
import dev.stockade.store.Setup;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import io.vertx.core.Future;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Walks the stored events of one sale, up to a seq that is known to be durable. */
public final class FeedScan {
  private static final int MOST_EVENTS = 1_000;

  public interface Visitor {
    void visit(long seq, Block.Entry entry);
  }

  private final StoreContext context;
  private final String sale;
  private final Instant saleCreatedAt;
  private long position;
  private long last;
  private @Nullable Setup setup;

  public FeedScan(StoreContext context, String sale, FeedPage end, long after) {
    this.context = context;
    this.sale = sale;
    saleCreatedAt = end.saleCreatedAt();
    last = end.latestSeq();
    position = after;
  }

  /** The last seq visited. */
  public long position() {
    return position;
  }

  public boolean isDone() {
    return position >= last;
  }

  /** That of the latest step, or null before the first. */
  @Nullable Setup setup() {
    return setup;
  }

  /** Visits the next few events. If the sale has gone, it visits none and is done. */
  public Future<Void> step(Visitor visitor, Deadline deadline) {
    int limit = (int) Math.min(MOST_EVENTS, last - position);
    return FeedEntries.read(
            context, sale, saleCreatedAt, position, "", limit, Durability.IMMEDIATE, deadline)
        .map(
            outcome -> {
              if (outcome instanceof Outcome.Done<FeedEntries> read
                  && !read.value().entries().isEmpty()) {
                setup = read.value().setup();
                read.value().entries().forEach(entry -> visitor.visit(++position, entry));
              } else {
                last = position;
              }
              return null;
            });
  }
}
