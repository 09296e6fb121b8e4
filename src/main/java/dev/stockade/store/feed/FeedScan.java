package dev.stockade.store.feed;

import static io.vertx.redis.client.Command.LRANGE;

import dev.stockade.fault.Deadline;
import dev.stockade.redis.Call;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;

/**
 * Walks the stored events of one sale, up to a seq that is known to be durable. Redis only copies
 * them out, which is a tenth of what looking at them in a script would cost it.
 */
public final class FeedScan {
  private static final int MOST_EVENTS = 512;
  private static final int MOST_BYTES = 512 * 1024;

  public interface Visitor {
    void visit(long seq, byte[] event);
  }

  private final StoreContext context;
  private final String key;
  private long position;
  private long last;
  private int slice = 16;

  public FeedScan(StoreContext context, String sale, long after, long last) {
    this.context = context;
    this.last = last;
    key = context.keys().feed(sale);
    position = after;
  }

  /** The last seq visited. */
  public long position() {
    return position;
  }

  public boolean isDone() {
    return position >= last;
  }

  /** Visits the next few events. If the sale has gone, it visits none and is done. */
  public Future<Void> step(Visitor visitor, Deadline deadline) {
    long end = Math.min(last, position + slice);
    Request range = Request.cmd(LRANGE).arg(key).arg(position).arg(end - 1);
    return context
        .redis()
        .plainly(new Call.OfCommand(key, now -> range), deadline)
        .map(
            events -> {
              int largest = 1;
              for (Response event : events) {
                byte[] bytes = event.toBytes();
                largest = Math.max(largest, bytes.length);
                visitor.visit(++position, bytes);
              }
              last = position < end ? position : last;
              // Events run from 60 bytes to megabytes, so slices grow step by step.
              slice = Math.max(1, Math.min(Math.min(4 * slice, MOST_EVENTS), MOST_BYTES / largest));
              return null;
            });
  }
}
