package dev.stockade.sink;

import dev.stockade.metrics.Metrics;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sales whose feed no longer matches their copy, for the metrics and the log. */
final class StoppedSales {
  private static final Logger log = LoggerFactory.getLogger(StoppedSales.class);

  private final Set<String> stopped = ConcurrentHashMap.newKeySet();

  StoppedSales(Metrics metrics) {
    metrics.gauge(
        "stockade.sink.sales.stopped",
        "Sales whose feed no longer matches their copy",
        stopped::size);
  }

  boolean contains(String sale) {
    return stopped.contains(sale);
  }

  /** Announces each stopped sale once, whichever sink stopped it, and again after a restart. */
  void update(Collection<Copy> copies) {
    List<Copy> now = copies.stream().filter(copy -> copy.stoppedReason() != null).toList();
    stopped.retainAll(now.stream().map(Copy::sale).toList());
    for (Copy copy : now) {
      if (stopped.add(copy.sale())) {
        log.error(
            "STOPPED copying sale {}: {}. Redis has lost events that PostgreSQL has."
                + " Run `stockade audit {} --postgres URL` to list them, and see docs/postgres.md.",
            copy.sale(),
            copy.stoppedReason(),
            copy.sale());
      }
    }
  }
}
