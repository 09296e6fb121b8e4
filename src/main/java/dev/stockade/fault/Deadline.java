package dev.stockade.fault;

import dev.stockade.tracing.Timeline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The time that one request has, on this process's monotonic clock.
 *
 * @param start when the request arrived, by {@link System#nanoTime}
 * @param end when it must be answered
 * @param timeline where the work records what it waits for, if anybody wants to know
 */
public record Deadline(long start, long end, @Nullable Timeline timeline) {
  public static Deadline in(Duration timeout) {
    long now = System.nanoTime();
    return new Deadline(now, now + timeout.toNanos(), null);
  }

  /** As much time again, from now: for the next step of an audit, an export or a wait. */
  public Deadline renewed() {
    long now = System.nanoTime();
    return new Deadline(now, now + (end - start), timeline);
  }

  /** The same deadline, whose work is recorded in this timeline if there is one. */
  public Deadline recordedIn(@Nullable Timeline other) {
    return other == null ? this : new Deadline(start, end, other);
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
