package dev.stockade.http.load;

import static java.util.Objects.requireNonNull;

import dev.stockade.http.route.Route;
import java.util.HashMap;
import java.util.Map;

/** Bounds one pool's requests in flight and the bytes of their bodies. Any thread may use it. */
public final class AdmissionSlots {
  // Parsed and queued, a body takes several times its size.
  private static final long MOST_BYTES =
      Math.max(2L * Route.LARGE_BODY, Runtime.getRuntime().maxMemory() / 24);

  private final int most;
  // Slots past the limit for sales that have few, so that a hot sale cannot shut them out.
  private final int spare;
  private final Map<String, Count> bySale = new HashMap<>();
  private int inFlight;
  private long bytes;

  AdmissionSlots(int most) {
    this.most = most;
    spare = Math.max(1, most / 10);
  }

  /** Takes a slot for a request to this sale, if it may have one. */
  public synchronized boolean enter(String sale) {
    Count ofSale = bySale.get(sale);
    if (inFlight >= most && (ofSale == null ? 0 : ofSale.slots) >= spare - (inFlight - most)) {
      return false;
    }
    if (ofSale == null) {
      ofSale = new Count();
      bySale.put(sale, ofSale);
    }
    ofSale.slots++;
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

  /** Gives back a request's slot, and the bytes that were counted for its body. */
  public synchronized void leave(String sale, int received) {
    if (--requireNonNull(bySale.get(sale)).slots == 0) {
      bySale.remove(sale);
    }
    inFlight--;
    bytes -= received;
  }

  synchronized int taken() {
    return inFlight;
  }

  private static final class Count {
    int slots;
  }
}
