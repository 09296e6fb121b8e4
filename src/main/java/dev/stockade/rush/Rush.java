package dev.stockade.rush;

import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;

/**
 * A crowd of buyers who each ask once. Only those who await an answer exist, so its memory does not
 * grow with its size. Its deployment completes when the last of them has left.
 */
public final class Rush extends VerticleBase {
  private final Plan plan;
  private final SaleClient client;
  private final Tally tally;
  private final String namePrefix = "rush-" + Ids.random() + "-";
  private final Promise<Void> over = Promise.promise();
  private int arrived;
  private int asking;

  public Rush(Plan plan, SaleClient client, Tally tally) {
    this.plan = plan;
    this.client = client;
    this.tally = tally;
  }

  @Override
  public Future<?> start() {
    admit();
    return over.future();
  }

  /** Once one buyer has given up, the rest stay home: each would only wait as long again. */
  private void admit() {
    while (asking < plan.atOnce() && arrived < plan.buyers() && client.lastFailure() == null) {
      String sku = plan.skuOf(arrived);
      arrived++;
      asking++;
      client
          .ask(Request.order(namePrefix + arrived, sku))
          .onSuccess(reply -> tally.add(reply.instance(), reply.outcome(Tally.BOUGHT)))
          .onComplete(
              left -> {
                asking--;
                admit();
              });
    }
    if (asking == 0) {
      over.tryComplete();
    }
  }
}
