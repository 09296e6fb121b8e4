package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Sale;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads sales. */
public final class Sales {
  private static final Script READ = Script.load("sale/read");
  private static final int READS_AT_ONCE = 100;
  private static final Duration TIME_TO_VOUCH = Duration.ofSeconds(1);

  private final StoreContext context;
  private final Catalog catalog;
  private final DrawSecrecy drawSecrecy;

  public Sales(StoreContext context) {
    this.context = context;
    catalog = new Catalog(context);
    drawSecrecy =
        new DrawSecrecy(
            sale ->
                context
                    .durably(READ, sale, request -> request.arg("only"), Deadline.in(TIME_TO_VOUCH))
                    .map(reply -> SaleReply.read(sale, reply)));
  }

  public DrawSecrecy drawSecrecy() {
    return drawSecrecy;
  }

  /** Live counts. They do not wait for replicas, so they can be watched during an outage. */
  public Future<Outcome<Sale>> get(Command.GetSale get, Deadline deadline) {
    if (get.skus().isEmpty()) {
      return shown(read(get.sale(), request -> request.arg("all"), deadline));
    }
    // The script adds the items that these use.
    Set<String> asked = Set.copyOf(get.skus());
    return shown(
            read(get.sale(), request -> get.skus().forEach(request.arg("only")::arg), deadline))
        .map(
            outcome ->
                outcome.map(
                    sale ->
                        sale.withItems(
                            sale.items().stream()
                                .filter(item -> asked.contains(item.sku()))
                                .toList())));
  }

  /** Every counter and the seq that they belong to, in a state that no failover takes back. */
  public Future<Outcome<Sale>> durableSnapshot(String sale, Deadline deadline) {
    return context
        .durably(READ, sale, request -> request.arg("all"), deadline)
        .map(reply -> SaleReply.read(sale, reply));
  }

  public Future<Outcome<Command.SaleListing>> list(Command.ListSales list, Deadline deadline) {
    return catalog
        .page(list.cursor(), list.limit() + 1, deadline)
        .compose(
            found -> {
              String next = found.size() > list.limit() ? found.get(list.limit() - 1) : null;
              List<String> ids = found.stream().limit(list.limit()).toList();
              return Future.all(ids.stream().map(id -> shown(summary(id, deadline))).toList())
                  .map(all -> Outcome.done(listing(ids, all.list(), next)));
            });
  }

  /** When each sale was created, but for those that this release cannot read. */
  public Future<Map<String, Instant>> creationTimes(Deadline deadline) {
    Map<String, Instant> times = new HashMap<>();
    return catalog.all().compose(ids -> addCreationTimes(ids, times, deadline)).map(times);
  }

  /** The sale without its items, and with a draw that may not yet be shown. */
  Future<Outcome<Sale>> summary(String sale, Deadline deadline) {
    return read(sale, request -> request.arg("only"), deadline);
  }

  private Future<Void> addCreationTimes(
      List<String> ids, Map<String, Instant> times, Deadline deadline) {
    if (ids.isEmpty()) {
      return Future.succeededFuture();
    }
    int count = Math.min(READS_AT_ONCE, ids.size());
    return Future.all(
            ids.subList(0, count).stream()
                .map(
                    id ->
                        summary(id, deadline)
                            .onSuccess(
                                outcome -> {
                                  if (outcome instanceof Outcome.Done<Sale> sale) {
                                    times.put(id, sale.value().createdAt());
                                  }
                                }))
                .toList())
        .compose(done -> deadline.nextStep())
        .compose(next -> addCreationTimes(ids.subList(count, ids.size()), times, deadline));
  }

  // The catalog may name sales that are gone.
  private static Command.SaleListing listing(
      List<String> ids, List<Outcome<Sale>> reads, @Nullable String next) {
    List<Sale> sales = new ArrayList<>();
    List<String> unreadable = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      if (reads.get(i) instanceof Outcome.Done<Sale> sale) {
        sales.add(sale.value());
      } else if (!reads.get(i).isRefusedWith(Refusal.Code.SALE_NOT_FOUND)) {
        unreadable.add(ids.get(i));
      }
    }
    return new Command.SaleListing(new Page<>(sales, next), unreadable);
  }

  private Future<Outcome<Sale>> shown(Future<Outcome<Sale>> read) {
    return Refusals.then(
        read,
        sale ->
            sale.draw() == null
                ? Future.succeededFuture(Outcome.done(sale))
                : drawSecrecy
                    .isOver(sale.id(), sale.rules())
                    .map(over -> Outcome.done(over ? sale : sale.withoutDraw())));
  }

  private Future<Outcome<Sale>> read(String sale, Consumer<Request> arguments, Deadline deadline) {
    return context
        .plainly(READ, sale, arguments, deadline)
        .map(reply -> SaleReply.read(sale, reply));
  }
}
