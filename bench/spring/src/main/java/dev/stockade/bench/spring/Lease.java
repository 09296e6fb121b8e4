package dev.stockade.bench.spring;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** How long a lock lasts, and how the hand-made locks wait for one. */
@Component
class Lease {
  private static final int LONGEST_PAUSE_MILLIS = 50;

  private final Duration duration;

  Lease(@Value("${lease-millis:30000}") long millis) {
    duration = Duration.ofMillis(millis);
  }

  Duration duration() {
    return duration;
  }

  /** Tries with random pauses, and answers 503 once two whole leases have passed. */
  void acquire(Supplier<@Nullable Boolean> attempt) throws InterruptedException {
    long deadline = System.nanoTime() + 2 * duration.toNanos();
    while (!Objects.equals(attempt.get(), true)) {
      if (System.nanoTime() - deadline > 0) {
        throw new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, "The lock stayed taken");
      }
      Thread.sleep(ThreadLocalRandom.current().nextInt(1, LONGEST_PAUSE_MILLIS));
    }
  }
}
