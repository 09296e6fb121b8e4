package dev.stockade.http.load;

import dev.stockade.http.route.Pool;
import dev.stockade.metrics.Metrics;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The slots of each {@link Pool}, across all event loops. */
public final class Admission {
  private final Map<Pool, AdmissionSlots> pools = new EnumMap<>(Pool.class);

  /** Each pool has this many slots. */
  public Admission(int most, Metrics metrics) {
    for (Pool pool : Pool.values()) {
      if (pool != Pool.NONE) {
        pools.put(pool, new AdmissionSlots(pool == Pool.BATCHES ? Integer.MAX_VALUE : most));
      }
    }
    metrics.gauge(
        "stockade.requests.in.flight", "Requests admitted and not yet answered", this::inFlight);
  }

  /** Null for {@link Pool#NONE}. */
  public @Nullable AdmissionSlots slotsOf(Pool pool) {
    return pools.get(pool);
  }

  private int inFlight() {
    return pools.entrySet().stream()
        .filter(pool -> pool.getKey() != Pool.BATCHES)
        .mapToInt(pool -> pool.getValue().taken())
        .sum();
  }
}
