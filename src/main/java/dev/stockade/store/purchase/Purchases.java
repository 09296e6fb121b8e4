package dev.stockade.store.purchase;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Receipt;
import dev.stockade.store.StoreContext;
import dev.stockade.store.batch.Batcher;
import io.vertx.core.Future;

/** Makes, reads and changes single purchases, in batches. */
public final class Purchases {
  private final Batcher<Command.Buy, Receipt> buys;
  private final Batcher<Step, Command.Acted> steps;

  public Purchases(StoreContext context) {
    buys = new Batcher<>(context, new BuyProtocol());
    steps = new Batcher<>(context, new ActProtocol());
  }

  public Future<Outcome<Receipt>> buy(Command.Buy buy, Deadline deadline) {
    return buys.submit(buy.sale(), buy, deadline);
  }

  public Future<Outcome<Command.Acted>> act(Command.Act act, Deadline deadline) {
    return steps.submit(act.sale(), Step.of(act), deadline);
  }

  public Future<Outcome<Receipt>> get(Command.GetPurchase get, Deadline deadline) {
    return steps
        .submit(get.sale(), Step.reading(get.id()), deadline)
        .map(outcome -> outcome.map(Command.Acted::receipt));
  }
}
