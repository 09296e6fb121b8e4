package dev.stockade.webhook;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Says how many requests may be under way. When the endpoint is overloaded, all requests pause, and
 * half as many go on afterwards. Each delivery then wins a little back.
 */
final class Throttle {
  private static final long LONGEST_RETRY_AFTER_MILLIS = 300_000;
  // Short, because a single event that makes a gateway time out also causes a pause.
  private static final long LONGEST_OWN_PAUSE_MILLIS = 5_000;
  private static final double GAIN_OF_A_DELIVERY = 0.1;

  private final int most;
  private double limit;
  private long pauseEndsAtNanos;
  private int pausesInARow;

  Throttle(int most, long nowNanos) {
    this.most = most;
    limit = most;
    pauseEndsAtNanos = nowNanos;
  }

  int limit(long nowNanos) {
    return pauseLeftNanos(nowNanos) > 0 ? 0 : (int) limit;
  }

  long pauseLeftNanos(long nowNanos) {
    return Math.max(pauseEndsAtNanos - nowNanos, 0);
  }

  void delivered() {
    pausesInARow = 0;
    limit = Math.min(limit + GAIN_OF_A_DELIVERY, most);
  }

  void overloaded(Duration retryAfter, long sentAtNanos, long nowNanos) {
    long millis = Math.min(retryAfter.toMillis(), LONGEST_RETRY_AFTER_MILLIS);
    // Requests that were under way together count as one overload.
    if (sentAtNanos - pauseEndsAtNanos >= 0) {
      limit = Math.max(limit / 2, 1);
      long backoff = DeliveryQueue.backoffMillis(pausesInARow++);
      millis = Math.max(millis, Math.min(backoff, LONGEST_OWN_PAUSE_MILLIS));
    }
    long nanos = TimeUnit.MILLISECONDS.toNanos(millis);
    if (nanos > pauseLeftNanos(nowNanos)) {
      pauseEndsAtNanos = nowNanos + nanos;
    }
  }
}
