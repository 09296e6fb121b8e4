package dev.stockade.store.sale;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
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

  private final Function<String, Future<Outcome<Sale>>> readDurably;
  // By commitment. An answer of true stays, since no failover takes that draw back.
  private final Map<String, Future<Boolean>> durable = new HashMap<>();

  DrawSecrecy(Function<String, Future<Outcome<Sale>>> readDurably) {
    this.readDurably = readDurably;
  }

  /** Whether the draw of the queue in these rules may be shown. It never fails. */
  public Future<Boolean> isOver(String sale, Rules rules) {
    String commitment = requireNonNull(rules.commitment());
    Future<Boolean> known = durable.get(commitment);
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
                        read -> read.draw() != null && commitment.equals(read.rules().commitment()),
                        gone -> false))
            .otherwise(false);
    durable.put(commitment, asked);
    return asked;
  }
}
