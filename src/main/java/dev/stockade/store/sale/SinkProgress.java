package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Objects;

/** Tells how much of a sale would outlive its deletion, from what the sinks last reported. */
public final class SinkProgress {
  private final StoreContext context;
  private final Sales sales;
  private final SaleRegistry registry;

  public SinkProgress(StoreContext context, Sales sales) {
    this.context = context;
    this.sales = sales;
    registry = new SaleRegistry(context);
  }

  // The sale is read last, so that its seq is never behind a sink's.
  public Future<Outcome<Command.CopyProgress>> get(Command.GetCopyProgress get, Deadline deadline) {
    return registry
        .sinks(deadline)
        .compose(followers -> furthest(get.sale(), followers, deadline))
        .compose(
            copied ->
                sales
                    .summary(get.sale(), deadline)
                    .map(found -> found.map(sale -> new Command.CopyProgress(sale.seq(), copied))));
  }

  /** Reads the positions of lua/lib/follower.lua. A webhook has one too, but keeps no copy. */
  private Future<Long> furthest(String sale, List<String> followers, Deadline deadline) {
    List<String> sinks = followers.stream().filter(id -> !id.startsWith("webhook:")).toList();
    if (sinks.isEmpty()) {
      return Future.succeededFuture(0L);
    }
    String key = context.keys().sale(sale);
    Request read = Request.cmd(io.vertx.redis.client.Command.HMGET).arg(key);
    sinks.forEach(id -> read.arg("sink:" + id));
    return context
        .redis()
        .immediately(new Call.OfCommand(key, now -> read), deadline)
        .map(
            seqs ->
                seqs.stream().filter(Objects::nonNull).mapToLong(Response::toLong).max().orElse(0));
  }
}
