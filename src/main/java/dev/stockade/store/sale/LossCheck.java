package dev.stockade.store.sale;

import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Looks at every sale that this instance has acknowledged changes of, whenever it connects to Redis
 * again. A look pauses a sale that has lost some: see lua/lib/loss.lua. Every call does the same,
 * but other instances must not go on selling until this one happens to get a request.
 */
public final class LossCheck {
  private static final int LOOKS_AT_ONCE = 100;
  private static final long RETRY_MILLIS = 500;

  private final StoreContext context;
  private final Sales sales;
  private final Set<String> toLookAt = new LinkedHashSet<>();
  private boolean isLooking;

  public LossCheck(StoreContext context, Sales sales) {
    this.context = context;
    this.sales = sales;
  }

  public void start() {
    context
        .redis()
        .onReconnect(
            () -> {
              toLookAt.addAll(context.calls().acknowledgedSales());
              if (!isLooking) {
                lookOn();
              }
            });
  }

  private void lookOn() {
    List<String> some = toLookAt.stream().limit(LOOKS_AT_ONCE).toList();
    some.forEach(toLookAt::remove);
    isLooking = !some.isEmpty();
    if (isLooking) {
      // A sale whose shard is still down goes to the back.
      Future.join(
              some.stream()
                  .map(
                      sale ->
                          sales
                              .summary(sale, context.redis().newDeadline())
                              .onFailure(cause -> toLookAt.add(sale)))
                  .toList())
          .onComplete(
              done -> lookOn(), cause -> context.vertx().setTimer(RETRY_MILLIS, id -> lookOn()));
    }
  }
}
