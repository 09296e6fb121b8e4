package dev.stockade.http.load;

import dev.stockade.metrics.Metrics;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that answers hold until their readers have taken them, across all event loops. */
public final class UnsentBytes {
  private final long most;
  private final AtomicLong held = new AtomicLong();

  public UnsentBytes(long most, Metrics metrics) {
    this.most = most;
    metrics.gauge(
        "stockade.responses.unsent.bytes",
        "Memory held for clients that have yet to read",
        held::get);
  }

  void add(long bytes) {
    held.addAndGet(bytes);
  }

  /** The other half is for reads that are under way, and for answers that cannot be put off. */
  boolean isHalfUsed() {
    return held.get() > most / 2;
  }

  boolean isUsedUp() {
    return held.get() > most;
  }
}
