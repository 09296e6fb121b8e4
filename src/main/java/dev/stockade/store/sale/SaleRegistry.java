package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Prefixes;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import dev.stockade.store.Keys;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The list of sales. It lives in another slot than they do, so it cannot change together with one:
 * it may name a sale that is gone, but must never miss one that exists.
 */
public final class SaleRegistry {
  private static final Script UPDATE = Script.load("registry/update");
  private static final Script CLAIM_SWEEP = Script.load("registry/claim-sweep");
  private static final int PAGE = 1_000;

  /**
   * Whether the caller should sweep now, and when to ask again. The version changes with the list.
   */
  record SweepClaim(boolean granted, long nextInMillis, String version) {}

  private final RedisClient redis;
  private final Keys keys;

  public SaleRegistry(StoreContext context) {
    redis = context.redis();
    keys = context.keys();
  }

  Future<?> add(String sale, Deadline deadline) {
    return update("add", sale, deadline);
  }

  Future<?> remove(String sale, Deadline deadline) {
    return update("remove", sale, deadline);
  }

  private Future<?> update(String change, String sale, Deadline deadline) {
    return redis.durably(
        call(UPDATE, request -> request.arg(change).arg(sale).arg(Ids.random())), deadline);
  }

  /** Ids in alphabetical order, after a given one. It reads only those that the prefixes cover. */
  Future<List<String>> page(
      Prefixes prefixes, @Nullable String after, int limit, Deadline deadline) {
    List<Future<List<String>>> ranges =
        (prefixes.coversAll() ? List.of("") : prefixes.values())
            .stream().map(prefix -> range(prefix, after, limit, deadline)).toList();
    return Future.all(ranges)
        .map(
            all ->
                ranges.stream()
                    .flatMap(range -> range.result().stream())
                    .sorted()
                    .distinct()
                    .limit(limit)
                    .toList());
  }

  private Future<List<String>> range(
      String prefix, @Nullable String after, int limit, Deadline deadline) {
    String from = after != null && after.compareTo(prefix) >= 0 ? "(" + after : "[" + prefix;
    // A tilde sorts after every character that an id can have.
    String to = "(" + prefix + "~";
    return strings(
        keys.registrySales(),
        Request.cmd(Command.ZRANGE, keys.registrySales(), from, to, "BYLEX", "LIMIT", 0, limit),
        deadline);
  }

  /** Every id. Some may name sales that are gone. */
  public Future<List<String>> all() {
    return all(Prefixes.ALL);
  }

  public Future<List<String>> all(Prefixes prefixes) {
    return collect(prefixes, new ArrayList<>());
  }

  private Future<List<String>> collect(Prefixes prefixes, List<String> ids) {
    return page(prefixes, ids.isEmpty() ? null : ids.get(ids.size() - 1), PAGE, redis.newDeadline())
        .compose(
            page -> {
              ids.addAll(page);
              return page.size() < PAGE ? Future.succeededFuture(ids) : collect(prefixes, ids);
            });
  }

  /** The sinks that must have copied a sale before it may be deleted. */
  Future<List<String>> sinks(Deadline deadline) {
    return strings(
        keys.registrySinks(), Request.cmd(Command.HKEYS, keys.registrySinks()), deadline);
  }

  Future<SweepClaim> claimSweep(long periodMillis, Deadline deadline) {
    return redis
        .immediately(call(CLAIM_SWEEP, request -> request.arg(periodMillis)), deadline)
        .map(
            reply ->
                new SweepClaim(
                    reply.get(0).toLong() == 1, reply.get(1).toLong(), reply.get(2).toString()));
  }

  private Call.OfScript call(Script script, Consumer<Request> arguments) {
    return new Call.OfScript(
        script, List.of(keys.registryState(), keys.registrySales()), arguments);
  }

  private Future<List<String>> strings(String key, Request request, Deadline deadline) {
    return redis
        .immediately(new Call.OfCommand(key, now -> request), deadline)
        .map(reply -> reply.stream().map(Response::toString).toList());
  }
}
