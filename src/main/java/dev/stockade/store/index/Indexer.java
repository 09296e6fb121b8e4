package dev.stockade.store.index;

import static io.vertx.redis.client.Command.HGET;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps up the indexes of the sales that one event loop writes to. In a rush it rests fifty times
 * as long as it works. No answer depends on it: a search walks whatever is not indexed yet.
 */
public final class Indexer {
  private static final Logger log = LoggerFactory.getLogger(Indexer.class);

  private static final long ROUND_MILLIS = 250;
  private static final int SALES_AT_ONCE = 8;
  private static final int REVIEWED_AT_ONCE = 50;

  private static final long COMMANDS_A_SECOND_IN_A_RUSH = 2_500;
  private static final long REST_PER_WORK = 50;
  // Well within the lease, so that other instances do not step in.
  private static final long LONGEST_REST_MILLIS = 1_000;

  private final StoreContext context;
  private final String holder = Ids.random();
  private final Set<String> noticed = new HashSet<>();
  // The sale that is next comes first.
  private final Set<String> waiting = new LinkedHashSet<>();
  private final Set<String> underWay = new HashSet<>();
  private final Map<String, Long> lags = new HashMap<>();

  private long commands;
  private long roundBegan = System.nanoTime();
  private boolean isBusy;
  private int resting;
  private int reviewed = ThreadLocalRandom.current().nextInt(1 << 20);
  private boolean stopped;

  public Indexer(StoreContext context) {
    this.context = context;
  }

  public void start() {
    if (stopped) {
      return;
    }
    context.vertx().setTimer(ROUND_MILLIS, id -> start());
    long now = System.nanoTime();
    isBusy = commands * 1e9 > COMMANDS_A_SECOND_IN_A_RUSH * (double) (now - roundBegan);
    commands = 0;
    roundBegan = now;
    waiting.addAll(noticed);
    noticed.clear();
    work();
  }

  public void stop() {
    stopped = true;
  }

  /** Counts a command of any kind, to tell a rush by. */
  public void countCommand() {
    commands++;
  }

  /** Notes that a sale may have new events. */
  public void notice(String sale) {
    noticed.add(sale);
  }

  /**
   * Looks at the next few of all sales, for events that no instance is indexing: those of a sweep,
   * of a migration, or of an instance that has stopped.
   */
  public void review(List<String> sales) {
    for (int i = 0; i < Math.min(REVIEWED_AT_ONCE, sales.size()); i++) {
      reviewed = (reviewed + 1) % sales.size();
      String sale = sales.get(reviewed);
      Future<Long> latest = number(context.keys().sale(sale), "seq");
      Future<Long> through = number(context.keys().index(sale), "through");
      Future.all(latest, through)
          .onSuccess(
              both -> {
                if (through.result() < latest.result()) {
                  notice(sale);
                }
              });
    }
  }

  private Future<Long> number(String key, String field) {
    Call call = new Call.OfCommand(key, now -> Request.cmd(HGET, key, field));
    return context
        .redis()
        .immediately(call, context.redis().newDeadline())
        .map(reply -> reply == null ? 0 : reply.toLong());
  }

  private void work() {
    while (!stopped
        && resting == 0
        && !waiting.isEmpty()
        && underWay.size() < (isBusy ? 1 : SALES_AT_ONCE)) {
      String sale = waiting.iterator().next();
      waiting.remove(sale);
      if (underWay.add(sale)) {
        step(sale);
      } else {
        notice(sale);
      }
    }
  }

  private void step(String sale) {
    long began = System.nanoTime();
    IndexStep.take(context, sale, holder)
        .otherwise(cause -> failed(sale, cause))
        .onSuccess(
            result -> {
              underWay.remove(sale);
              context
                  .metrics()
                  .indexLagged(result.lag() - requireNonNullElse(lags.remove(sale), 0L));
              if (result.lag() > 0) {
                lags.put(sale, result.lag());
                waiting.add(sale);
              }
              if (isBusy || result.shouldRest()) {
                rest(NANOSECONDS.toMillis(REST_PER_WORK * (System.nanoTime() - began)));
              } else {
                context.vertx().runOnContext(next -> work());
              }
            });
  }

  private void rest(long millis) {
    resting++;
    context
        .vertx()
        .setTimer(
            Math.min(millis + 1, LONGEST_REST_MILLIS),
            id -> {
              resting--;
              work();
            });
  }

  // A review finds the sale again.
  private IndexStep.Result failed(String sale, Throwable cause) {
    if (!stopped && !(StoreFaults.nothingDone(cause) instanceof UnavailableException)) {
      log.error("Could not index sale {}", sale, cause);
    }
    return IndexStep.Result.NOTHING_TO_DO;
  }
}
