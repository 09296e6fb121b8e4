package dev.stockade.store;

import static io.vertx.redis.client.Command.ZCOUNT;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the units of overdue holds back on sale. Instances take turns to look at every sale, so it
 * does not matter which of them took a hold, or whether that one still runs.
 */
final class Sweeper {
  private static final Logger log = LoggerFactory.getLogger(Sweeper.class);
  private static final Script EXPIRE = Script.load("expire");
  // Two turns fit in the promised two seconds, in case an instance dies during its own.
  private static final long TURN_MILLIS = 650;
  private static final Duration LOOK_TIMEOUT = Duration.ofMillis(700);
  private static final int LOOKS_AT_ONCE = 500;

  private final StoreContext context;
  private final Catalog catalog;
  private final Set<String> sweeping = new HashSet<>();
  // Remembered, so that sweeping goes on while the catalog's shard is down.
  private Set<String> sales = new HashSet<>();
  private String catalogVersion = "";
  private boolean stopped;

  Sweeper(StoreContext context, Catalog catalog) {
    this.context = context;
    this.catalog = catalog;
  }

  void start() {
    if (stopped) {
      return;
    }
    catalog
        .takeTurn(TURN_MILLIS, Deadline.in(LOOK_TIMEOUT))
        .otherwise(cause -> new Catalog.Turn(true, TURN_MILLIS / 2, catalogVersion))
        .onSuccess(
            turn -> {
              context.vertx().setTimer(turn.nextInMillis() + 1, id -> start());
              reloadUnless(turn.version())
                  .onComplete(
                      any -> {
                        if (turn.taken()) {
                          lookAt(List.copyOf(sales), 0);
                        }
                      });
            });
  }

  void stop() {
    stopped = true;
  }

  /**
   * A sale that takes holds must be swept, even if a crash or a failover lost its catalog entry.
   */
  void notice(String sale) {
    if (sales.add(sale)) {
      catalog.add(sale, context.redis().newDeadline()).onFailure(cause -> catalogVersion = "");
    }
  }

  private Future<?> reloadUnless(String version) {
    if (version.equals(catalogVersion)) {
      return Future.succeededFuture();
    }
    return catalog
        .all()
        .onSuccess(
            ids -> {
              sales = new HashSet<>(ids);
              catalogVersion = version;
            });
  }

  private void lookAt(List<String> ids, int from) {
    int to = Math.min(from + LOOKS_AT_ONCE, ids.size());
    ids.subList(from, to).forEach(this::look);
    if (to < ids.size() && !stopped) {
      context.vertx().setTimer(5, id -> lookAt(ids, to));
    }
  }

  private void look(String sale) {
    String key = context.keys().deadlines(sale);
    context
        .redis()
        .plainly(
            new Call.OfCommand(key, now -> Request.cmd(ZCOUNT, key, "-inf", now)),
            context.redis().newDeadline())
        .onSuccess(
            due -> {
              if (due.toLong() > 0 && sweeping.add(sale)) {
                sweep(sale);
              }
            });
  }

  // A sweep that a failover undoes is simply done again, so it need not wait for replicas.
  private void sweep(String sale) {
    context
        .redis()
        .plainly(context.call(EXPIRE, sale, none -> {}), context.redis().newDeadline())
        .map(reply -> Refusals.orElse(reply, this::hasMore).match(more -> more, gone -> false))
        .onComplete(
            more -> {
              if (more.succeeded() && more.result() && !stopped) {
                sweep(sale);
                return;
              }
              sweeping.remove(sale);
              if (more.failed() && !(more.cause() instanceof UnavailableException)) {
                log.error("Could not expire the holds of sale {}", sale, more.cause());
              }
            });
  }

  private boolean hasMore(Response reply) {
    context.metrics().swept(reply.get(2).toLong());
    return reply.get(1).toLong() == 1;
  }
}
