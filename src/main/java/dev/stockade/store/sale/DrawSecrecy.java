package dev.stockade.store.sale;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Outcome;
import dev.stockade.store.Snapshot;
import dev.stockade.store.format.Draws;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Keeps a draw from reads that do not wait for replicas, until it is known to be on them. If a
 * failover undid a draw whose seed had been seen, the next joins could choose their lots.
 */
public final class DrawSecrecy {
  private static final int MOST_REMEMBERED = 100_000;

  private final Function<String, Future<Outcome<Snapshot>>> readDurably;
  // By seed. An answer of true stays, since no failover takes that draw back.
  private final Map<String, Future<Boolean>> durable = new HashMap<>();

  DrawSecrecy(Function<String, Future<Outcome<Snapshot>>> readDurably) {
    this.readDurably = readDurably;
  }

  /** Whether the draws that a read has found revealed may be shown. It never fails. */
  public Future<Boolean> isOver(String sale, Draws draws) {
    int number = draws.revealed();
    while (number > 0 && draws.seed(number) == null) {
      number--;
    }
    return number <= 0
        ? Future.succeededFuture(true)
        : isOver(sale, number, requireNonNull(draws.seed(number)));
  }

  private Future<Boolean> isOver(String sale, int number, String seed) {
    Future<Boolean> known = durable.get(seed);
    if (known != null && (!known.isComplete() || known.result())) {
      return known;
    }
    if (durable.size() >= MOST_REMEMBERED) {
      durable.clear();
    }
    Future<Boolean> asked =
        readDurably
            .apply(sale)
            .map(
                outcome ->
                    outcome.match(
                        read -> seed.equals(read.draws().publicSeed(number)), gone -> false))
            .otherwise(false);
    durable.put(seed, asked);
    return asked;
  }
}
