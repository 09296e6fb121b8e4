package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import dev.stockade.store.migration.Migrations;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the parts of a store share, and their way to a sale's scripts. It belongs to one event loop.
 */
public final class StoreContext {
  private static final Logger log = LoggerFactory.getLogger(StoreContext.class);

  // Shared, since one line for a process is enough.
  private static final Set<String> reportedUnreadable = ConcurrentHashMap.newKeySet();

  private final Vertx vertx;
  private final RedisClient redis;
  private final Keys keys;
  private final Metrics metrics;
  private final SaleCalls calls;
  private final Migrations migrations;

  public StoreContext(Vertx vertx, RedisClient redis, Keys keys, Metrics metrics) {
    this.vertx = vertx;
    this.redis = redis;
    this.keys = keys;
    this.metrics = metrics;
    calls = new SaleCalls(this);
    migrations = new Migrations(vertx, redis, keys);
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

  /** The way to the scripts that open a transaction. */
  public SaleCalls calls() {
    return calls;
  }

  /**
   * Runs a script on a sale's keys, with no arguments but those given. It fails while the sale is
   * being migrated, so that a follower tries again.
   */
  public Future<Response> run(
      Script script,
      String sale,
      Durability durability,
      Consumer<Request> arguments,
      Deadline deadline) {
    return send(script, sale, durability, arguments, deadline)
        .map(
            answer -> {
              if (says(answer, "older-format")) {
                throw new UnavailableException(
                    "Sale " + sale + " is being migrated to this release's format.");
              }
              return answer.reply();
            });
  }

  /** A sale of an older format is migrated first. It stays refused if that takes too long. */
  Future<RedisClient.Answer> send(
      Script script,
      String sale,
      Durability durability,
      Consumer<Request> arguments,
      Deadline deadline) {
    Call.OfScript call = new Call.OfScript(script, keys.ofSale(sale), arguments);
    Future<RedisClient.Answer> sent =
        durability == Durability.DURABLE
            ? redis.durablyNotingRepeats(call, deadline)
            : redis.immediately(call, deadline).map(reply -> new RedisClient.Answer(reply, false));
    return sent.compose(
        answer -> {
          if (says(answer, "newer-format") && reportedUnreadable.add(keys.sale(sale))) {
            log.warn("A newer Stockade stored sale {}, so this one leaves it alone: upgrade", sale);
          }
          return says(answer, "older-format")
              ? migrations
                  .migrate(sale, deadline)
                  .compose(
                      isMigrated ->
                          isMigrated ? send(script, sale, durability, arguments, deadline) : sent)
              : sent;
        });
  }

  private static boolean says(RedisClient.Answer answer, String word) {
    return answer.reply().get(0).toString().equals(word);
  }
}
