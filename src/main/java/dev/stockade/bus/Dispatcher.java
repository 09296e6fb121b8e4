package dev.stockade.bus;

import static java.util.Objects.requireNonNull;

import dev.stockade.audit.DeepAudit;
import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Recount;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FeedWatch;
import dev.stockade.store.feed.History;
import dev.stockade.store.purchase.Blocking;
import dev.stockade.store.purchase.PurchaseListing;
import dev.stockade.store.purchase.PurchaseSearch;
import dev.stockade.store.purchase.Purchases;
import dev.stockade.store.queue.Tickets;
import dev.stockade.store.sale.LossCheck;
import dev.stockade.store.sale.SaleChanges;
import dev.stockade.store.sale.SaleLifecycle;
import dev.stockade.store.sale.Sales;
import dev.stockade.store.sale.SinkProgress;
import dev.stockade.store.sale.Sweeper;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Gives each command to the part of the store that carries it out. It belongs to one event loop.
 */
final class Dispatcher {
  private final Map<Class<?>, BiFunction<Command<?>, Deadline, Future<?>>> operations =
      new HashMap<>();
  private final Sweeper sweeper;
  private final LossCheck lossCheck;

  /** Once {@code stopping} is true, long polls answer at once. */
  Dispatcher(StoreContext context, BooleanSupplier stopping) {
    Sales sales = new Sales(context);
    SaleLifecycle lifecycle = new SaleLifecycle(context, sales);
    SaleChanges changes = new SaleChanges(context);
    Purchases purchases = new Purchases(context);
    Tickets tickets = new Tickets(context, sales.drawSecrecy(), purchases);
    FeedReader feed = new FeedReader(context);
    Sweeper sweeper = new Sweeper(context, lifecycle);
    this.sweeper = sweeper;
    lossCheck = new LossCheck(context, sales);

    on(
        Command.Buy.class,
        (buy, deadline) ->
            purchases
                .buy(buy, deadline)
                .onSuccess(
                    outcome -> {
                      if (outcome instanceof Outcome.Done) {
                        sweeper.notice(buy.sale());
                      }
                    }));
    on(Command.Act.class, purchases::act);
    on(
        Command.Block.class,
        (block, deadline) -> new Blocking(context, purchases, block, deadline).run());
    on(Command.GetPurchase.class, purchases::get);
    on(
        Command.ListPurchases.class,
        (list, deadline) -> PurchaseListing.run(context, list, deadline));
    on(
        Command.SearchPurchases.class,
        (search, deadline) -> new PurchaseSearch(context, search, deadline).run(sales));
    on(
        Command.ReadHistory.class,
        (read, deadline) ->
            Refusals.then(
                purchases.get(new Command.GetPurchase(read.sale(), read.id()), deadline),
                exists -> History.read(context, read, deadline)));
    on(Command.ReadTicket.class, tickets::read);
    on(Command.LeaveQueue.class, tickets::leave);
    on(Command.CreateSale.class, lifecycle::create);
    on(Command.DeleteSale.class, lifecycle::delete);
    on(Command.GetSale.class, sales::get);
    on(Command.GetCopyProgress.class, new SinkProgress(context, sales)::get);
    on(Command.ListSales.class, sales::list);
    on(Command.ChangeSale.class, changes::change);
    on(Command.ChangeStock.class, changes::changeStock);
    on(Command.ReadFeed.class, new FeedWatch(context, feed, stopping)::read);
    on(
        Command.AuditSale.class,
        (audit, deadline) ->
            audit.deep()
                ? DeepAudit.run(context, audit.sale(), deadline)
                : audit(sales, feed, audit.sale(), deadline));
    requireOperationFor(Command.class);
  }

  void startSweeping() {
    sweeper.start();
    lossCheck.start();
  }

  @SuppressWarnings("unchecked") // `on` ties each command's class to its type of result.
  <R> Future<Outcome<R>> execute(Command<R> command, Deadline deadline) {
    Future<Outcome<R>> outcome =
        (Future<Outcome<R>>)
            requireNonNull(operations.get(command.getClass())).apply(command, deadline);
    return command instanceof Command.Query
        ? outcome.recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)))
        : outcome;
  }

  void close() {
    sweeper.stop();
  }

  private <R, C extends Command<R>> void on(
      Class<C> type, BiFunction<C, Deadline, Future<Outcome<R>>> operation) {
    operations.put(type, (command, deadline) -> operation.apply(type.cast(command), deadline));
  }

  // Java 17 cannot switch over a sealed type, so a forgotten command stops every start instead.
  private void requireOperationFor(Class<?> type) {
    if (type.isSealed()) {
      Stream.of(type.getPermittedSubclasses()).forEach(this::requireOperationFor);
    } else if (!operations.containsKey(type)) {
      throw new IllegalStateException("Nothing carries out " + type.getSimpleName());
    }
  }

  // The counters and their seq come from one call, so the sale can go on during the replay.
  private static Future<Outcome<Audit>> audit(
      Sales sales, FeedReader feed, String sale, Deadline deadline) {
    Recount recount = new Recount();
    return Refusals.then(
            sales.durableSnapshot(sale, deadline),
            snapshot -> feed.replay(snapshot, recount::apply, deadline))
        .map(replayed -> replayed.map(recount::compareWith));
  }
}
