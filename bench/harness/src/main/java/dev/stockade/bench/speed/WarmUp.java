package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Usage;
import java.time.Duration;

/**
 * Loads a JVM until its compiler has all but finished. No fixed time is fair: on a small machine
 * the compiler takes a core from the contender, and for longer the more code there is.
 */
record WarmUp(Duration limit) {
  private static final Duration STRETCH = Duration.ofSeconds(2);
  private static final double SHARE_WHEN_FINISHED = 0.1;

  void run(Contender contender, Runnable load) {
    Usage jvm = contender.instances().get(0).service().usage();
    long start = System.nanoTime();
    double compiled = jvm.compilingSeconds();
    double share = 1;
    while (share > SHARE_WHEN_FINISHED && System.nanoTime() - start < limit.toNanos()) {
      double before = compiled;
      double seconds = Await.secondsFor(() -> repeat(load));
      compiled = jvm.compilingSeconds();
      share = (compiled - before) / seconds;
    }
    System.err.println(
        "  warmed up %s in %d s"
            .formatted(contender.name(), Duration.ofNanos(System.nanoTime() - start).toSeconds()));
  }

  private static void repeat(Runnable load) {
    for (long start = System.nanoTime(); System.nanoTime() - start < STRETCH.toNanos(); ) {
      load.run();
    }
  }
}
