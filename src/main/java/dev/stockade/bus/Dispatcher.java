package dev.stockade.bus;

import static java.util.Objects.requireNonNull;

import dev.stockade.audit.DeepAudit;
import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Recount;
import dev.stockade.store.Refusals;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FeedWatch;
import dev.stockade.store.feed.History;
import dev.stockade.store.index.Indexer;
import dev.stockade.store.index.SaleIndex;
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
  private interface LongOperation<C, R> {
    Future<Outcome<R>> run(C command, Deadline deadline, Steps steps);
  }

  private final Map<Class<?>, BiFunction<Command<?>, Deadline, Future<?>>> operations =
      new HashMap<>();
  private final Map<Class<?>, LongOperation<Command<?>, ?>> longReads = new HashMap<>();
  private final Indexer indexer;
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
    SaleIndex index = new SaleIndex(context);
    Indexer indexer = new Indexer(context);
    this.indexer = indexer;
    Sweeper sweeper = new Sweeper(context, lifecycle, indexer::review);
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
                        indexer.notice(buy.sale());
                      }
                    }));
    on(
        Command.Act.class,
        (act, deadline) -> {
          Future<Outcome<Command.Acted>> acted =
              purchases
                  .act(act, deadline)
                  .onSuccess(
                      outcome -> {
                        if (outcome instanceof Outcome.Done) {
                          indexer.notice(act.sale());
                        }
                      });
          return act.action().kind() == Action.Kind.ERASE
              ? Refusals.then(
                  acted,
                  erased -> index.forget(act.sale(), act.id(), deadline).map(Outcome.done(erased)))
              : acted;
        });
    on(
        Command.Block.class,
        (block, deadline) -> new Blocking(context, purchases, block, deadline).run());
    on(Command.GetPurchase.class, purchases::get);
    inSteps(
        Command.ListPurchases.class,
        (list, deadline, steps) -> PurchaseListing.run(context, list, deadline, steps));
    inSteps(
        Command.SearchPurchases.class,
        (search, deadline, steps) -> PurchaseSearch.run(context, search, deadline, steps));
    inSteps(
        Command.ReadHistory.class,
        (read, deadline, steps) ->
            Refusals.then(
                purchases.get(new Command.GetPurchase(read.sale(), read.id()), deadline),
                exists -> History.read(context, read, deadline, steps)));
    on(Command.ReadTicket.class, tickets::read);
    on(Command.LeaveQueue.class, tickets::leave);
    on(
        Command.CreateSale.class,
        (create, deadline) ->
            lifecycle.create(create, deadline).onSuccess(any -> indexer.notice(create.sale())));
    on(Command.DeleteSale.class, lifecycle::delete);
    on(Command.GetSale.class, sales::get);
    on(Command.GetCopyProgress.class, new SinkProgress(context, sales)::get);
    on(Command.ListSales.class, sales::list);
    on(Command.ChangeSale.class, changes::change);
    on(Command.ChangeStock.class, changes::changeStock);

    inSteps(Command.ReadFeed.class, new FeedWatch(context, feed, stopping)::read);
    inSteps(
        Command.AuditSale.class,
        (audit, deadline, steps) ->
            audit.deep()
                ? DeepAudit.run(context, audit.sale(), deadline, steps)
                : audit(sales, feed, audit.sale(), deadline, steps));
    requireOperationFor(Command.class);
  }

  void startIndexing() {
    indexer.start();
  }

  void startSweeping() {
    sweeper.start();
    lossCheck.start();
  }

  @SuppressWarnings("unchecked") // `on` ties each command's class to its type of result.
  <R> Future<Outcome<R>> execute(Command<R> command, Deadline deadline) {
    indexer.countCommand();
    Future<Outcome<R>> outcome =
        (Future<Outcome<R>>)
            requireNonNull(operations.get(command.getClass())).apply(command, deadline);
    return command instanceof Command.Query ? asQuery(outcome) : outcome;
  }

  /** As {@link #execute}, but a long read takes only its first step. */
  @SuppressWarnings("unchecked")
  <R> Future<Progress<R>> begin(Command<R> command, Deadline deadline) {
    LongOperation<Command<?>, R> read =
        (LongOperation<Command<?>, R>) longReads.get(command.getClass());
    return read == null
        ? execute(command, deadline).map(Progress.Finished::new)
        : LongRead.begin(steps -> asQuery(read.run(command, deadline, steps)));
  }

  void close() {
    sweeper.stop();
    indexer.stop();
  }

  private <R, C extends Command<R>> void on(
      Class<C> type, BiFunction<C, Deadline, Future<Outcome<R>>> operation) {
    operations.put(type, (command, deadline) -> operation.apply(type.cast(command), deadline));
  }

  private <R, C extends Command.Query<R>> void inSteps(Class<C> type, LongOperation<C, R> read) {
    LongOperation<Command<?>, R> untyped =
        (command, deadline, steps) -> read.run(type.cast(command), deadline, steps);
    longReads.put(type, untyped);
    on(type, (command, deadline) -> read.run(command, deadline, Steps.unpaced(deadline)));
  }

  private static <T> Future<T> asQuery(Future<T> outcome) {
    return outcome.recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)));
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
      Sales sales, FeedReader feed, String sale, Deadline deadline, Steps steps) {
    Recount recount = new Recount();
    return Refusals.then(
            sales.durableSnapshot(sale, deadline),
            snapshot -> feed.replay(snapshot, recount::apply, steps))
        .map(replayed -> replayed.map(recount::compareWith));
  }
}
