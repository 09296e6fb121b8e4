package dev.stockade.http;

import dev.stockade.http.route.Route;
import dev.stockade.metrics.Metrics;
import java.util.HashMap;
import java.util.Map;

/** Bounds the requests in flight and the bytes of their bodies, across all event loops. */
public final class Admission {
  // Parsed and queued, a body takes several times its size.
  private static final long MOST_BYTES =
      Math.max(2L * Route.LARGE_BODY, Runtime.getRuntime().maxMemory() / 24);

  private final int most;
  // Places past the limit for sales that have few, so that a hot sale cannot shut them out.
  private final int spare;
  private final Map<String, Integer> bySale = new HashMap<>();
  private int inFlight;
  private long bytes;

  public Admission(int most, Metrics metrics) {
    this.most = most;
    spare = Math.max(1, most / 10);
    metrics.gauge(
        "stockade.requests.in.flight", "Requests admitted and not yet answered", this::inFlight);
  }

  synchronized boolean enter(String sale) {
    int ofSale = bySale.getOrDefault(sale, 0);
    if (inFlight >= most && ofSale >= spare - (inFlight - most)) {
      return false;
    }
    bySale.put(sale, ofSale + 1);
    inFlight++;
    return true;
  }

  /** Counts bytes as they arrive, so that declaring a large body reserves nothing. */
  synchronized boolean receive(int size, int alreadyReceived) {
    // Ordinary bodies are bounded by their number, and must not lose out to large ones.
    if (bytes + size > MOST_BYTES && alreadyReceived + size > 512) {
      return false;
    }
    bytes += size;
    return true;
  }

  synchronized void leave(String sale, int received) {
    bySale.computeIfPresent(sale, (same, count) -> count == 1 ? null : count - 1);
    inFlight--;
    bytes -= received;
  }

  private synchronized int inFlight() {
    return inFlight;
  }
}
