package dev.stockade.bench.lab;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for conditions and futures, with the patience that a busy machine needs. */
public final class Await {
  static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(20);

  private Await() {}

  public static void until(String what, BooleanSupplier condition) {
    if (!within(PATIENCE, condition)) {
      throw new IllegalStateException("Gave up waiting until " + what);
    }
  }

  /** Whether the condition came true in time. */
  public static boolean within(Duration limit, BooleanSupplier condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      pause(POLL);
    }
    return true;
  }

  public static void pause(Duration duration) {
    Unchecked.run(() -> Thread.sleep(duration.toMillis()));
  }
}
