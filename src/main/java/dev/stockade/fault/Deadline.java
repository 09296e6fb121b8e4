package dev.stockade.fault;

import java.time.Duration;

/**
 * The time that one request has, on this process's monotonic clock.
 *
 * @param start when the request arrived, by {@link System#nanoTime}
 * @param end when it must be answered
 */
public record Deadline(long start, long end) {
  public static Deadline in(Duration timeout) {
    long now = System.nanoTime();
    return new Deadline(now, now + timeout.toNanos());
  }

  /** As much time again, from now: for the next step of an audit, an export or a wait. */
  public Deadline renewed() {
    return in(Duration.ofNanos(end - start));
  }

  public long elapsedMillis() {
    return (System.nanoTime() - start) / 1_000_000;
  }

  public long remainingMillis() {
    return (end - System.nanoTime()) / 1_000_000;
  }

  /** Whether so little time is left that starting more work would risk an unknown outcome. */
  public boolean isNear() {
    return end - System.nanoTime() < (end - start) / 4;
  }
}
