package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the parts of a store share, and their way to a sale's scripts. It belongs to one event loop.
 */
public final class StoreContext {
  private static final Logger log = LoggerFactory.getLogger(StoreContext.class);
  private static final int MOST_REMEMBERED = 100_000;
  // Shared, since one line for a process is enough.
  private static final Set<String> reportedUnreadable = ConcurrentHashMap.newKeySet();

  private final Vertx vertx;
  private final RedisClient redis;
  private final Keys keys;
  private final Metrics metrics;
  // Their calls declare the queue's key. A script says when it needs that: see lua/lib/keys.lua.
  private final Set<String> salesWithQueues = new HashSet<>();

  public StoreContext(Vertx vertx, RedisClient redis, Keys keys, Metrics metrics) {
    this.vertx = vertx;
    this.redis = redis;
    this.keys = keys;
    this.metrics = metrics;
  }

  public Vertx vertx() {
    return vertx;
  }

  public RedisClient redis() {
    return redis;
  }

  public Keys keys() {
    return keys;
  }

  public Metrics metrics() {
    return metrics;
  }

  /** Runs a script on a sale, as {@link RedisClient#durably} does. */
  public Future<Response> durably(
      Script script, String sale, Consumer<Request> arguments, Deadline deadline) {
    return send(script, sale, arguments, call -> redis.durably(call, deadline));
  }

  /** Runs a script on a sale, as {@link RedisClient#plainly} does. */
  public Future<Response> plainly(
      Script script, String sale, Consumer<Request> arguments, Deadline deadline) {
    return send(script, sale, arguments, call -> redis.plainly(call, deadline));
  }

  private Future<Response> send(
      Script script,
      String sale,
      Consumer<Request> arguments,
      Function<Call.OfScript, Future<Response>> sender) {
    return sender
        .apply(
            new Call.OfScript(script, keys.ofSale(sale, salesWithQueues.contains(sale)), arguments))
        .compose(
            reply -> {
              String mark = reply.get(0).toString();
              if (mark.equals("needs-queue-key")) {
                rememberQueue(sale);
                return send(script, sale, arguments, sender);
              }
              if (mark.equals("sale-not-found")) {
                salesWithQueues.remove(sale);
              } else if (mark.equals("newer-format") && reportedUnreadable.add(keys.sale(sale))) {
                log.warn(
                    "A newer Stockade stored sale {}, so this one leaves it alone: upgrade", sale);
              }
              return Future.succeededFuture(reply);
            });
  }

  private void rememberQueue(String sale) {
    if (salesWithQueues.size() >= MOST_REMEMBERED) {
      salesWithQueues.clear();
    }
    salesWithQueues.add(sale);
  }
}
