package dev.stockade.store.sale;

import static io.vertx.redis.client.Command.HKEYS;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.NearMatches;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Call;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds to {@code unknown-sku} the SKU that was probably meant. */
public final class SkuHints {
  // A crowd repeats one mistake, and reading 10,000 SKUs for each would hold Redis up.
  private static final int MOST_SALES = 16;

  private record Skus(String version, Future<NearMatches> matches) {}

  private final StoreContext context;
  private final Map<String, Skus> bySale = new LinkedHashMap<>();

  public SkuHints(StoreContext context) {
    this.context = context;
  }

  /** It never fails: a refusal with no hint is still right. */
  public <R> Future<Outcome<R>> improve(String sale, Outcome<R> outcome, Deadline deadline) {
    if (!(outcome instanceof Outcome.Refused<R> refused
        && refused.refusal().facts() instanceof Refusal.UnknownSku unknown)) {
      return Future.succeededFuture(outcome);
    }
    return matchesOf(sale, unknown.skusVersion(), deadline)
        .map(
            matches -> {
              String near = matches.of(unknown.sku());
              return near == null
                  ? outcome
                  : Outcome.<R>refused(
                      new Refusal(
                          Refusal.Code.UNKNOWN_SKU,
                          refused.refusal().detail()
                              + " It has \""
                              + near
                              + "\", which differs only in case, white space or Unicode form.",
                          new Refusal.UnknownSku(unknown.sku(), near, unknown.skusVersion())));
            })
        .otherwise(outcome);
  }

  private Future<NearMatches> matchesOf(String sale, String version, Deadline deadline) {
    Skus skus = bySale.remove(sale);
    if (skus == null || !skus.version().equals(version) || skus.matches().failed()) {
      String key = context.keys().items(sale);
      skus =
          new Skus(
              version,
              context
                  .redis()
                  .plainly(new Call.OfCommand(key, now -> Request.cmd(HKEYS, key)), deadline)
                  .map(reply -> new NearMatches(reply.stream().map(Response::toString).toList())));
    }
    bySale.put(sale, skus);
    if (bySale.size() > MOST_SALES) {
      bySale.remove(bySale.keySet().iterator().next());
    }
    return skus.matches();
  }
}
