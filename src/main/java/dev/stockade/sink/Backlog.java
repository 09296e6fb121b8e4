package dev.stockade.sink;

import dev.stockade.metrics.Metrics;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What PostgreSQL lacks, as last seen, for the metrics and the log. */
final class Backlog {
  private static final Logger log = LoggerFactory.getLogger(Backlog.class);

  private final Map<String, Long> lag = new ConcurrentHashMap<>();
  private final Set<String> stopped = ConcurrentHashMap.newKeySet();

  Backlog(Metrics metrics) {
    metrics.gauge(
        "stockade.sink.lag.events",
        "Events that PostgreSQL does not have yet, in the sales that are being copied",
        () -> lag.values().stream().mapToLong(Long::longValue).sum());
    metrics.gauge(
        "stockade.sink.sales.stopped",
        "Sales whose feed no longer matches their copy",
        stopped::size);
  }

  void behind(String sale, long events) {
    lag.put(sale, stopped.contains(sale) ? 0 : events);
  }

  void forgetAllBut(Set<String> sales) {
    lag.keySet().retainAll(sales);
  }

  /** Announces each stopped sale once, whichever sink stopped it, and again after a restart. */
  void noteStopped(Collection<Tables.Copy> copies) {
    List<Tables.Copy> now = copies.stream().filter(copy -> copy.stoppedReason() != null).toList();
    stopped.retainAll(now.stream().map(copy -> copy.bookmark().sale()).toList());
    for (Tables.Copy copy : now) {
      String sale = copy.bookmark().sale();
      if (stopped.add(sale)) {
        log.error(
            "STOPPED copying sale {}: {}. Redis has lost events that PostgreSQL has."
                + " Run `stockade audit {} --postgres URL` to list them, and see docs/postgres.md.",
            sale,
            copy.stoppedReason(),
            sale);
      }
    }
  }
}
