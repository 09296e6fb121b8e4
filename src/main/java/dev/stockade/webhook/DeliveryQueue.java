package dev.stockade.webhook;

import dev.stockade.metrics.Metrics;
import dev.stockade.webhook.Endpoint.Failure;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts messages, a bounded number at once, and each again and again until it is taken. One that
 * waits for its next attempt holds up no other.
 */
final class DeliveryQueue {
  private static final Logger log = LoggerFactory.getLogger(DeliveryQueue.class);
  private static final long FIRST_BACKOFF_MILLIS = 500;
  private static final long LONGEST_BACKOFF_MILLIS = 30_000;
  private static final long LONGEST_RETRY_AFTER_MILLIS = 300_000;
  private static final long NANOS_BETWEEN_WARNINGS = Duration.ofSeconds(30).toNanos();

  private record Job(Message message, BooleanSupplier wanted, Runnable onTaken, int failures) {
    Job failedAgain() {
      return new Job(message, wanted, onTaken, failures + 1);
    }
  }

  private final Vertx vertx;
  private final Endpoint endpoint;
  private final WebhookSettings settings;
  private final Runnable countDelivery;
  private final Runnable countFailure;
  private final Queue<Job> due = new ArrayDeque<>();
  private int underWay;
  // Jobs that have failed and are not yet over.
  private int failing;
  private long lastWarningNanos = System.nanoTime() - NANOS_BETWEEN_WARNINGS;
  private boolean warned;

  DeliveryQueue(Vertx vertx, WebhookSettings settings, Metrics metrics) {
    this.vertx = vertx;
    this.settings = settings;
    endpoint = new Endpoint(vertx, settings);
    countDelivery = metrics.counter("stockade.webhook.deliveries", "Events that the endpoint took");
    countFailure = metrics.counter("stockade.webhook.failures", "Attempts that got no 2xx");
  }

  /** It gives up only once the message is no longer wanted. */
  void deliver(Message message, BooleanSupplier wanted, Runnable onTaken) {
    enqueue(new Job(message, wanted, onTaken, 0));
  }

  private void enqueue(Job job) {
    due.add(job);
    startDue();
  }

  private void startDue() {
    while (underWay < settings.concurrency() && !due.isEmpty()) {
      Job job = due.remove();
      if (job.wanted.getAsBoolean()) {
        attempt(job);
      } else if (job.failures > 0) {
        failing--;
      }
    }
  }

  private void attempt(Job job) {
    underWay++;
    endpoint
        .post(job.message)
        .onSuccess(
            result -> {
              underWay--;
              result.ifPresentOrElse(failure -> retry(job, failure), () -> finish(job));
              startDue();
            });
  }

  private void finish(Job job) {
    countDelivery.run();
    if (job.failures > 0 && --failing == 0 && warned) {
      warned = false;
      log.info("Can deliver to {} again", settings.url());
    }
    job.onTaken.run();
  }

  private void retry(Job job, Failure failure) {
    countFailure.run();
    if (job.failures == 0) {
      failing++;
    }
    if (System.nanoTime() - lastWarningNanos >= NANOS_BETWEEN_WARNINGS) {
      lastWarningNanos = System.nanoTime();
      warned = true;
      log.warn(
          "Cannot deliver {} to {}, and will keep trying: {}. Events that are failing: {}",
          job.message,
          settings.url(),
          failure.cause(),
          failing);
    }
    long asked = Math.min(failure.retryAfter().toMillis(), LONGEST_RETRY_AFTER_MILLIS);
    vertx.setTimer(Math.max(asked, backoffMillis(job.failures)), id -> enqueue(job.failedAgain()));
  }

  /** Between half and all of a span that doubles, so that what failed together comes apart. */
  static long backoffMillis(int earlierFailures) {
    long span =
        Math.min(FIRST_BACKOFF_MILLIS << Math.min(earlierFailures, 20), LONGEST_BACKOFF_MILLIS);
    return ThreadLocalRandom.current().nextLong(span / 2, span + 1);
  }
}
