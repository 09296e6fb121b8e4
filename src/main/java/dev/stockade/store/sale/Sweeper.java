package dev.stockade.store.sale;

import static io.vertx.redis.client.Command.ZCOUNT;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the units of overdue holds back on sale, and hands out the turns that requests have left.
 * Instances share the looking at every sale, so it does not matter which of them took a hold, or
 * whether that one still runs.
 */
public final class Sweeper {
  private static final Logger log = LoggerFactory.getLogger(Sweeper.class);
  private static final Script SWEEP = Script.load("sale/sweep");
  // Two rounds fit in the promised two seconds, in case an instance dies during its own.
  private static final long ROUND_MILLIS = 650;
  private static final Duration CLAIM_TIMEOUT = Duration.ofMillis(700);
  private static final int LOOKS_AT_ONCE = 500;
  private static final long CALL_MILLIS = 4;
  private static final int MOST_CALLS = 16;

  private final StoreContext context;
  private final SaleRegistry registry;
  private final SaleLifecycle lifecycle;
  private final Consumer<List<String>> onRound;
  private final Set<String> sweeping = new HashSet<>();
  // Remembered, so that sweeping goes on while the registry's shard is down.
  private Set<String> sales = new HashSet<>();
  private String registryVersion = "";
  private long lastRoundTripMillis = Long.MAX_VALUE;
  private boolean stopped;

  /** {@code onRound} gets all the sales, in each round that falls to this instance. */
  public Sweeper(StoreContext context, SaleLifecycle lifecycle, Consumer<List<String>> onRound) {
    this.onRound = onRound;
    this.lifecycle = lifecycle;
    this.context = context;
    registry = new SaleRegistry(context);
  }

  public void start() {
    if (stopped) {
      return;
    }
    registry
        .claimSweep(ROUND_MILLIS, Deadline.in(CLAIM_TIMEOUT))
        .otherwise(cause -> new SaleRegistry.SweepClaim(true, ROUND_MILLIS / 2, registryVersion))
        .onSuccess(
            claim -> {
              context.vertx().setTimer(claim.nextInMillis() + 1, id -> start());
              reloadUnless(claim.version())
                  .onComplete(
                      any -> {
                        if (claim.granted()) {
                          List<String> all = List.copyOf(sales);
                          lookAt(all, 0);
                          onRound.accept(all);
                        }
                      });
            });
  }

  public void stop() {
    stopped = true;
  }

  /**
   * A sale that takes holds must be swept, even if a crash or a failover lost its registry entry.
   */
  public void notice(String sale) {
    if (sales.add(sale)) {
      registry.add(sale, context.redis().newDeadline()).onFailure(cause -> registryVersion = "");
    }
  }

  private Future<?> reloadUnless(String version) {
    if (version.equals(registryVersion)) {
      return Future.succeededFuture();
    }
    return registry
        .all()
        .onSuccess(
            ids -> {
              sales = new HashSet<>(ids);
              registryVersion = version;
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
    Deadline deadline = context.redis().newDeadline();
    context
        .redis()
        .immediately(
            new Call.OfCommand(key, now -> Request.cmd(ZCOUNT, key, "-inf", now)), deadline)
        .onSuccess(
            due -> {
              // The lesser of two, since one may only have queued behind other work.
              long roundTripMillis = Math.min(lastRoundTripMillis, deadline.elapsedMillis());
              lastRoundTripMillis = deadline.elapsedMillis();
              if (due.toLong() > 0 && sweeping.add(sale)) {
                sweep(sale, roundTripMillis);
              }
            });
  }

  /** With more to do, it keeps enough calls under way that a distant Redis does not stand idle. */
  private void sweep(String sale, long roundTripMillis) {
    int calls = (int) Math.min(MOST_CALLS, 1 + roundTripMillis / CALL_MILLIS);
    sweepOnce(sale)
        .compose(
            more ->
                Future.join(
                    IntStream.range(0, more ? calls : 0)
                        .mapToObj(i -> sweepToTheEnd(sale))
                        .toList()))
        .onComplete(
            done -> {
              sweeping.remove(sale);
              if (done.failed() && !(done.cause() instanceof UnavailableException)) {
                log.error("Could not sweep sale {}", sale, done.cause());
              }
            });
  }

  private Future<Void> sweepToTheEnd(String sale) {
    Promise<Void> done = Promise.promise();
    sweepOn(sale, done);
    return done.future();
  }

  private void sweepOn(String sale, Promise<Void> done) {
    sweepOnce(sale)
        .onComplete(
            more -> {
              if (more && !stopped) {
                sweepOn(sale, done);
              } else {
                done.complete();
              }
            },
            done::fail);
  }

  // A sweep that a failover undoes is simply done again, so it need not wait for replicas.
  private Future<Boolean> sweepOnce(String sale) {
    return context
        .calls()
        .run(SWEEP, sale, Durability.IMMEDIATE, none -> {}, context.redis().newDeadline())
        .map(
            reply ->
                Refusals.orElse(reply, swept -> hasMore(sale, swept))
                    .match(more -> more, refusal -> false));
  }

  private boolean hasMore(String sale, Response reply) {
    boolean hasMore = reply.get(3).toLong() == 1;
    if (!hasMore && reply.get(6).toLong() == 1) {
      lifecycle
          .deleteIfDue(sale)
          .onSuccess(
              outcome -> {
                if (outcome instanceof Outcome.Done) {
                  log.info("Deleted sale {}, since its deleteAfterSeconds have passed", sale);
                  context.metrics().deletedDueSale();
                }
              });
    }
    long holdsLag = reply.get(4).toLong();
    long turnsLag = reply.get(5).toLong();
    if (holdsLag >= 0) {
      context.metrics().swept(holdsLag);
    }
    if (turnsLag >= 0) {
      context.metrics().gaveTurns(turnsLag);
    }
    return hasMore;
  }
}
