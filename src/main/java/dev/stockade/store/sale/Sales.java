package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Sale;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Snapshot;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads sales. Live counts do not wait for replicas, so they can be watched during an outage. */
public final class Sales {

  private static final Duration TIME_TO_VOUCH = Duration.ofSeconds(1);

  private final SaleCalls calls;
  private final SaleRegistry registry;
  private final DrawSecrecy drawSecrecy;
  private final SoldOutCheck soldOut;

  public Sales(StoreContext context) {
    calls = context.calls();
    registry = new SaleRegistry(context);
    drawSecrecy =
        new DrawSecrecy(sale -> summary(sale, Durability.DURABLE, Deadline.in(TIME_TO_VOUCH)));
    soldOut = new SoldOutCheck(calls);
  }

  public DrawSecrecy drawSecrecy() {
    return drawSecrecy;
  }

  public Future<Outcome<Sale>> get(Command.GetSale get, Deadline deadline) {
    if (get.skus().isEmpty()) {
      return Refusals.then(
          calls.readWhole(get.sale(), Durability.IMMEDIATE, deadline),
          snapshot -> shown(snapshot, snapshot.whole()));
    }
    return Refusals.then(
        SomeItems.read(calls, get.sale(), get.skus(), deadline),
        some -> shown(some.snapshot(), some.items(), deadline));
  }

  /** Every counter and the seq that they belong to, in a state that no failover takes back. */
  public Future<Outcome<Sale>> durableSnapshot(String sale, Deadline deadline) {
    return calls
        .readWhole(sale, Durability.DURABLE, deadline)
        .map(outcome -> outcome.map(Snapshot::whole));
  }

  /** With a state to look for, a page can be short, or empty, and still have a next. */
  public Future<Outcome<Command.SaleListing>> list(Command.ListSales list, Deadline deadline) {
    int most = list.state() == null ? list.limit() : Limits.PAGE_SIZE;
    return registry
        .page(list.prefixes(), list.cursor(), most + 1, deadline)
        .compose(
            found -> {
              String next = found.size() > most ? found.get(most - 1) : null;
              List<String> ids = found.stream().limit(most).toList();
              return Future.all(
                      ids.stream()
                          .map(
                              id ->
                                  Refusals.then(
                                      summary(id, deadline),
                                      snapshot -> shown(snapshot, List.of(), deadline)))
                          .toList())
                  .map(all -> Outcome.done(listing(list, ids, all.list(), next)));
            });
  }

  /** The sale without its catalogue or its items. */
  Future<Outcome<Snapshot>> summary(String sale, Deadline deadline) {
    return summary(sale, Durability.IMMEDIATE, deadline);
  }

  private Future<Outcome<Snapshot>> summary(String sale, Durability durability, Deadline deadline) {
    return calls
        .run(SaleCalls.READ, sale, durability, request -> request.arg("none").arg(""), deadline)
        .map(reply -> Refusals.orElse(reply, snapshot -> Snapshot.read(sale, snapshot, null)));
  }

  // The registry may name sales that are gone.
  private static Command.SaleListing listing(
      Command.ListSales list, List<String> ids, List<Outcome<Sale>> reads, @Nullable String next) {
    List<Sale> sales = new ArrayList<>();
    List<String> unreadable = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      if (sales.size() == list.limit()) {
        return new Command.SaleListing(new Page<>(sales, ids.get(i - 1)), unreadable);
      }
      if (reads.get(i) instanceof Outcome.Done<Sale> sale) {
        if (list.state() == null || list.state() == sale.value().state()) {
          sales.add(sale.value());
        }
      } else if (!reads.get(i).isRefusedWith(Refusal.Code.SALE_NOT_FOUND)) {
        unreadable.add(ids.get(i));
      }
    }
    return new Command.SaleListing(new Page<>(sales, next), unreadable);
  }

  private Future<Outcome<Sale>> shown(Snapshot snapshot, List<Sale.Item> some, Deadline deadline) {
    return Refusals.then(
        soldOut.of(snapshot, some, deadline),
        isSoldOut -> shown(snapshot, snapshot.sale(some, isSoldOut)));
  }

  private Future<Outcome<Sale>> shown(Snapshot snapshot, Sale sale) {
    return sale.draw() == null
        ? Future.succeededFuture(Outcome.done(sale))
        : drawSecrecy
            .isOver(sale.id(), snapshot.draws())
            .map(over -> Outcome.done(over ? sale : sale.withoutDraw()));
  }
}
