package dev.stockade.store.index;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Setup;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Walks the stored events of one sale, up to a given seq. With a term it asks the index as far as
 * that reaches, and walks only the rest. It never skips an event that has the term.
 */
public final class FeedScan {
  static final int MOST_EVENTS = 1_000;

  private static final Script SCAN = Script.load("index/scan");
  private static final int FIRST_BLOCK = 5;

  public interface Visitor {
    void visit(long seq, Block.OfPurchase event);
  }

  private final StoreContext context;
  private final String sale;
  private final Instant saleCreatedAt;
  private final byte[] term;
  private long position;
  private long last;
  private @Nullable Setup setup;
  private String lastBlock = "";

  public FeedScan(
      StoreContext context,
      String sale,
      Instant saleCreatedAt,
      @Nullable Term term,
      long after,
      long last) {
    this.context = context;
    this.sale = sale;
    this.saleCreatedAt = saleCreatedAt;
    this.term = term == null ? new byte[0] : term.bytes();
    this.last = last;
    position = after;
  }

  /** The last seq that it has visited or skipped. */
  public long position() {
    return position;
  }

  public boolean isDone() {
    return position >= last;
  }

  /** That of the latest step, or null before the first. */
  public @Nullable Setup setup() {
    return setup;
  }

  /** The id of the latest block that it read. */
  String lastBlock() {
    return lastBlock;
  }

  /** Visits the next few events of purchases. If the sale has gone, it visits none and is done. */
  public Future<Void> step(Visitor visitor, Deadline deadline) {
    Consumer<Request> arguments =
        request -> request.arg(term).arg(position).arg(last).arg(MOST_EVENTS);
    return context
        .calls()
        .runWithSetup(SCAN, sale, Durability.IMMEDIATE, any -> arguments, deadline)
        .map(
            outcome -> {
              long before = position;
              if (outcome instanceof Outcome.Done<SaleCalls.Reply> read
                  && Refusals.isSuccess(read.value().response())
                  && read.value().setup().createdAt().equals(saleCreatedAt)) {
                visit(read.value().response(), read.value().setup(), visitor);
              }
              last = position == before ? position : last;
              return null;
            });
  }

  /** Visits all that is left, in as many steps as that takes. */
  public Future<Deadline> finish(Visitor visitor, Deadline deadline, Steps steps) {
    Promise<Deadline> done = Promise.promise();
    finish(visitor, deadline, steps, done);
    return done.future();
  }

  private void finish(Visitor visitor, Deadline deadline, Steps steps, Promise<Deadline> done) {
    if (isDone()) {
      done.complete(deadline);
    } else {
      step(visitor, deadline)
          .compose(stepped -> isDone() ? Future.succeededFuture(deadline) : steps.next())
          .onComplete(next -> finish(visitor, next, steps, done), done::fail);
    }
  }

  private void visit(Response reply, Setup current, Visitor visitor) {
    setup = current;
    long indexed = reply.get(3).toLong();
    Set<Long> found = reply.get(4).stream().map(Response::toLong).collect(Collectors.toSet());
    for (int i = FIRST_BLOCK; i < reply.size(); i += 3) {
      lastBlock = reply.get(i).toString();
      Block block = Block.decode(lastBlock, reply.get(i + 1).toBytes(), "", current.catalogue());
      long first = block.firstSeq();
      long end = Math.min(block.lastSeq(), last);
      for (long seq = Math.max(first, position + 1); seq <= end; seq++) {
        if (block.entries().get((int) (seq - first)) instanceof Block.OfPurchase event
            && (seq > indexed || found.contains(seq))) {
          visitor.visit(seq, event);
        }
      }
      position = Math.max(position, end);
    }
    position = Math.max(position, indexed);
  }
}
