package dev.stockade.http.load;

import dev.stockade.http.route.Route;
import java.util.HashMap;
import java.util.Map;

/** Bounds one pool's requests in flight and the bytes of their bodies. Any thread may use it. */
public final class Places {
  // Parsed and queued, a body takes several times its size.
  private static final long MOST_BYTES =
      Math.max(2L * Route.LARGE_BODY, Runtime.getRuntime().maxMemory() / 24);

  private final int most;
  // Places past the limit for sales that have few, so that a hot sale cannot shut them out.
  private final int spare;
  private final Map<String, Integer> bySale = new HashMap<>();
  private int inFlight;
  private long bytes;

  Places(int most) {
    this.most = most;
    spare = Math.max(1, most / 10);
  }

  public synchronized boolean enter(String sale) {
    int ofSale = bySale.getOrDefault(sale, 0);
    if (inFlight >= most && ofSale >= spare - (inFlight - most)) {
      return false;
    }
    bySale.put(sale, ofSale + 1);
    inFlight++;
    return true;
  }

  /** Counts bytes as they arrive, so that declaring a large body reserves nothing. */
  public synchronized boolean receive(int size, int alreadyReceived) {
    // Ordinary bodies are bounded by their number, and must not lose out to large ones.
    if (bytes + size > MOST_BYTES && alreadyReceived + size > 512) {
      return false;
    }
    bytes += size;
    return true;
  }

  public synchronized void leave(String sale, int received) {
    bySale.computeIfPresent(sale, (same, count) -> count == 1 ? null : count - 1);
    inFlight--;
    bytes -= received;
  }

  synchronized int taken() {
    return inFlight;
  }
}
