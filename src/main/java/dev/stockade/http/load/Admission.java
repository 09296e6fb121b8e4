package dev.stockade.http.load;

import dev.stockade.http.route.Pool;
import dev.stockade.metrics.Metrics;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places of each {@link Pool}, across all event loops. */
public final class Admission {
  private final Map<Pool, Places> pools = new EnumMap<>(Pool.class);

  /** Each pool has this many places. */
  public Admission(int most, Metrics metrics) {
    for (Pool pool : Pool.values()) {
      if (pool != Pool.NONE) {
        pools.put(pool, new Places(most));
      }
    }
    metrics.gauge(
        "stockade.requests.in.flight",
        "Requests admitted and not yet answered",
        () -> pools.values().stream().mapToInt(Places::taken).sum());
  }

  /** Null for {@link Pool#NONE}. */
  public @Nullable Places placesOf(Pool pool) {
    return pools.get(pool);
  }
}
