package dev.stockade.store;

import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Recount;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/** Carries out commands against Redis. It belongs to the event loop that created it. */
public final class Store {
  private final Map<Class<?>, BiFunction<Command<?>, Deadline, Future<?>>> operations =
      new HashMap<>();
  private final Sweeper sweeper;

  /** Once {@code stopping} is true, long polls answer at once. */
  public Store(StoreContext context, BooleanSupplier stopping) {
    Catalog catalog = new Catalog(context);
    Sales sales = new Sales(context);
    SaleLifecycle lifecycle = new SaleLifecycle(context, catalog, sales);
    FeedReader feed = new FeedReader(context);
    Batcher<Command.Buy, Receipt> purchases = new Batcher<>(context, new BuyProtocol());
    Batcher<ActProtocol.Step, Receipt> actions = new Batcher<>(context, new ActProtocol());
    Sweeper sweeper = new Sweeper(context, catalog);
    this.sweeper = sweeper;

    on(
        Command.Buy.class,
        (buy, deadline) ->
            purchases
                .submit(buy.sale(), buy, deadline)
                .onSuccess(
                    outcome -> {
                      if (outcome instanceof Outcome.Done) {
                        sweeper.notice(buy.sale());
                      }
                    }));
    on(
        Command.Act.class,
        (act, deadline) ->
            actions
                .submit(act.sale(), ActProtocol.Step.of(act), deadline)
                .map(outcome -> outcome.map(Receipt::purchase)));
    on(
        Command.GetPurchase.class,
        (get, deadline) -> actions.submit(get.sale(), ActProtocol.Step.reading(get), deadline));
    on(
        Command.ListPurchases.class,
        (list, deadline) -> new PurchaseListing(context, list, deadline).run());
    on(Command.CreateSale.class, lifecycle::create);
    on(Command.DeleteSale.class, lifecycle::delete);
    on(Command.GetSale.class, sales::get);
    on(Command.ListSales.class, (list, deadline) -> sales.list(catalog, list, deadline));
    on(Command.ChangeSale.class, sales::change);
    on(Command.ChangeStock.class, sales::changeStock);
    on(Command.ReadFeed.class, new FeedWatch(context, feed, stopping)::read);
    on(Command.AuditSale.class, (audit, deadline) -> audit(sales, feed, audit.sale(), deadline));
    context.redis().firstContact().onSuccess(connected -> sweeper.start());
  }

  @SuppressWarnings("unchecked") // `on` ties each command's class to its type of result.
  public <R> Future<Outcome<R>> execute(Command<R> command, Deadline deadline) {
    Future<Outcome<R>> outcome =
        (Future<Outcome<R>>)
            requireNonNull(operations.get(command.getClass())).apply(command, deadline);
    return command instanceof Command.Query
        ? outcome.recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause)))
        : outcome;
  }

  public void close() {
    sweeper.stop();
  }

  private <R, C extends Command<R>> void on(
      Class<C> type, BiFunction<C, Deadline, Future<Outcome<R>>> operation) {
    operations.put(type, (command, deadline) -> operation.apply(type.cast(command), deadline));
  }

  // The counters and their seq come from one call, so the sale can go on while the feed is
  // replayed.
  private static Future<Outcome<Audit>> audit(
      Sales sales, FeedReader feed, String sale, Deadline deadline) {
    Recount recount = new Recount();
    return sales
        .durableSnapshot(sale, deadline)
        .compose(
            found ->
                found.match(
                    snapshot -> feed.replay(snapshot, recount::apply),
                    refusal -> Future.succeededFuture(found)))
        .map(replayed -> replayed.map(recount::compareWith));
  }
}
