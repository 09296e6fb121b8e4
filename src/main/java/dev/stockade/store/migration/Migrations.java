package dev.stockade.store.migration;

import dev.stockade.async.Loop;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the migration of each old sale that a call meets. It belongs to one event loop. */
public final class Migrations {
  private static final Logger log = LoggerFactory.getLogger(Migrations.class);
  // In the order of lua/migration/lib/run.lua.
  private static final List<String> OLD_KEYS =
      List.of("items", "purchases", "buyers", "feed", "queue");
  private static final long MOST_EVENTS_TO_WAIT_FOR = 10_000;
  private static final long PAUSE_MILLIS = 50;
  private static final long PAUSE_AFTER_OUTAGE_MILLIS = 250;
  private static final long PAUSE_AFTER_ERROR_MILLIS = 10_000;

  /** The names of keys, which the store owns. */
  public interface KeyNames {
    List<String> ofSale(String sale);

    String of(String sale, String suffix);

    String registryState();
  }

  private final Vertx vertx;
  private final RedisClient redis;
  private final KeyNames keys;
  // For each sale under way: true once it is migrated, or false once that is not worth waiting for.
  private final Map<String, Future<Boolean>> verdicts = new HashMap<>();
  private Future<?> lastLargeStep = Future.succeededFuture();

  public Migrations(Vertx vertx, RedisClient redis, KeyNames keys) {
    this.vertx = vertx;
    this.redis = redis;
    this.keys = keys;
  }

  /**
   * Sees to it that a sale is being migrated, and answers whether it now is. It waits for a small
   * sale while the deadline allows. For a large one it answers at once, so that waiting requests do
   * not crowd out those of other sales.
   */
  public Future<Boolean> migrate(String sale, Deadline deadline) {
    Future<Boolean> verdict = verdicts.get(sale);
    if (verdict == null) {
      Promise<Boolean> promise = Promise.promise();
      verdict = promise.future();
      verdicts.put(sale, verdict);
      run(sale, promise);
    }
    return verdict
        .timeout(Math.max(1, deadline.remainingMillis() * 2 / 3), TimeUnit.MILLISECONDS)
        .otherwise(false);
  }

  static List<String> allKeys(KeyNames keys, String sale) {
    List<String> all = new ArrayList<>(keys.ofSale(sale));
    OLD_KEYS.forEach(suffix -> all.add(keys.of(sale, suffix)));
    return all;
  }

  private void run(String sale, Promise<Boolean> verdict) {
    Migration migration = new Migration(redis, sale, allKeys(keys, sale), Ids.random());
    Loop.whileTrue(
            () ->
                step(migration, verdict)
                    .compose(this::goesOn, cause -> survive(sale, cause, verdict)))
        .onComplete(
            ended -> {
              verdicts.remove(sale);
              verdict.tryComplete(true);
              forgetOldSweeps();
            });
  }

  /** Large sales take their steps in turn, so that many hold Redis up no longer than one. */
  private Future<Migration.Next> step(Migration migration, Promise<Boolean> verdict) {
    if (migration.eventsLeft() <= MOST_EVENTS_TO_WAIT_FOR) {
      return migration.step();
    }
    verdict.tryComplete(false);
    Future<Migration.Next> step = lastLargeStep.transform(any -> migration.step());
    lastLargeStep = step;
    return step;
  }

  private Future<Boolean> goesOn(Migration.Next next) {
    return switch (next) {
      case DONE -> Future.succeededFuture(false);
      case STEP -> Future.succeededFuture(true);
      case PAUSE -> vertx.timer(PAUSE_MILLIS).map(true);
    };
  }

  /**
   * It outlasts an outage. After any other failure it gives up, until a later call meets the sale.
   */
  private Future<Boolean> survive(String sale, Throwable cause, Promise<Boolean> verdict) {
    if (cause instanceof UnavailableException || cause instanceof OutcomeUnknownException) {
      log.debug("The migration of sale {} waits: {}", sale, cause.getMessage());
      return vertx.timer(PAUSE_AFTER_OUTAGE_MILLIS).map(true);
    }
    log.error(
        "Could not migrate sale {}, which answers 503 until this is put right: {}",
        sale,
        cause.getMessage(),
        cause);
    verdict.tryComplete(false);
    return vertx.timer(PAUSE_AFTER_ERROR_MILLIS).map(false);
  }

  /** Each release kept the time of its last sweep in a field of its own. */
  private void forgetOldSweeps() {
    Request request = Request.cmd(Command.HDEL, keys.registryState(), "lastTurn", "lastSweep:2");
    redis.immediately(
        new Call.OfCommand(keys.registryState(), now -> request), redis.newDeadline());
  }
}
