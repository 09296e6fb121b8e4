package dev.stockade.webhook;

import dev.stockade.metrics.Metrics;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts messages as fast as the throttle allows, and each again until it is taken or keeps being
 * refused. One that waits for its next attempt holds up no other.
 */
final class DeliveryQueue {
  static final long LONGEST_BACKOFF_MILLIS = 30_000;

  private static final Logger log = LoggerFactory.getLogger(DeliveryQueue.class);
  private static final long FIRST_BACKOFF_MILLIS = 500;
  private static final long NANOS_BETWEEN_WARNINGS = Duration.ofSeconds(30).toNanos();
  // A 4xx is seldom a passing fault, so it is given up on sooner.
  private static final int MOST_REFUSALS_WITH_4XX = 3;
  private static final int MOST_REFUSALS = 6;

  private static final class Job {
    final BooleanSupplier wanted;
    final boolean once;
    final Promise<Optional<Failure>> result = Promise.promise();
    Message message;
    int failures;
    int refusals;
    long deliveredAtLastFailure;

    Job(Message message, BooleanSupplier wanted, boolean once) {
      this.message = message;
      this.wanted = wanted;
      this.once = once;
    }
  }

  private final Vertx vertx;
  private final Endpoint endpoint;
  private final EndpointUrl url;
  private final Function<Message, Future<Optional<Message>>> refresh;
  private final Throttle throttle;
  private final Runnable countDelivery;
  private final Runnable countFailure;
  private final Queue<Job> due = new ArrayDeque<>();
  private int underWay;
  private long delivered;
  private boolean waitingForPauseToEnd;
  // Jobs that have failed and are not yet over.
  private int failing;
  private long lastWarningNanos = System.nanoTime() - NANOS_BETWEEN_WARNINGS;
  private boolean warned;

  DeliveryQueue(
      Vertx vertx,
      WebhookSettings settings,
      Metrics metrics,
      Function<Message, Future<Optional<Message>>> refresh) {
    this.refresh = refresh;
    this.vertx = vertx;
    url = settings.url();
    endpoint = new Endpoint(vertx, settings);
    throttle = new Throttle(settings.concurrency(), System.nanoTime());
    countDelivery = metrics.counter("stockade.webhook.deliveries", "Events that the endpoint took");
    countFailure = metrics.counter("stockade.webhook.failures", "Attempts that got no 2xx");
    metrics.gauge(
        "stockade.webhook.concurrency.limit",
        "Requests that may be under way now, which is fewer while the endpoint is overloaded",
        () -> throttle.limit(System.nanoTime()));
  }

  /**
   * Answers empty once the message is taken or Redis has lost its event, or the last failure if it
   * keeps being refused. It never answers for a message that is no longer wanted.
   */
  Future<Optional<Failure>> deliver(Message message, BooleanSupplier wanted) {
    return enqueue(new Job(message, wanted, false));
  }

  /** As {@link #deliver}, with a single attempt. */
  Future<Optional<Failure>> deliverOnce(Message message, BooleanSupplier wanted) {
    return enqueue(new Job(message, wanted, true));
  }

  private Future<Optional<Failure>> enqueue(Job job) {
    due.add(job);
    startDue();
    return job.result.future();
  }

  private void startDue() {
    long now = System.nanoTime();
    while (underWay < throttle.limit(now) && !due.isEmpty()) {
      Job job = due.remove();
      if (job.wanted.getAsBoolean()) {
        attempt(job);
      } else if (job.failures > 0) {
        failing--;
      }
    }
    long pauseLeft = throttle.pauseLeftNanos(now);
    if (pauseLeft > 0 && !waitingForPauseToEnd) {
      waitingForPauseToEnd = true;
      vertx.setTimer(
          TimeUnit.NANOSECONDS.toMillis(pauseLeft) + 1,
          id -> {
            waitingForPauseToEnd = false;
            startDue();
          });
    }
  }

  private void attempt(Job job) {
    underWay++;
    refresh
        .apply(job.message)
        .onComplete(
            refreshed -> {
              if (refreshed.succeeded()
                  && refreshed.result().isPresent()
                  && job.wanted.getAsBoolean()) {
                job.message = refreshed.result().get();
                post(job);
                return;
              }
              underWay--;
              if (refreshed.succeeded() && refreshed.result().isEmpty()) {
                failing -= Math.min(job.failures, 1);
                job.result.complete(Optional.empty());
              } else {
                // The endpoint is not at fault, so this counts as no attempt.
                vertx.setTimer(FIRST_BACKOFF_MILLIS, id -> enqueue(job));
              }
              startDue();
            });
  }

  private void post(Job job) {
    long sentAt = System.nanoTime();
    endpoint
        .post(job.message)
        .onSuccess(
            result -> {
              underWay--;
              result.ifPresentOrElse(failure -> failed(job, failure, sentAt), () -> taken(job));
              startDue();
            });
  }

  private void taken(Job job) {
    countDelivery.run();
    delivered++;
    throttle.delivered();
    if (job.failures > 0 && --failing == 0 && warned) {
      warned = false;
      log.info("Can deliver to {} again", url);
    }
    job.result.complete(Optional.empty());
  }

  private void failed(Job job, Failure failure, long sentAtNanos) {
    countFailure.run();
    if (failure.isOverload()) {
      throttle.overloaded(failure.retryAfter(), sentAtNanos, System.nanoTime());
    }
    // An event that fails again while others get through is itself the cause, whatever the answer.
    boolean failsAlone =
        job.failures > 0 && delivered > job.deliveredAtLastFailure && failure.status() != 429;
    job.deliveredAtLastFailure = delivered;
    if (failure.isRefusal() || failsAlone) {
      job.refusals++;
    }
    if (job.failures++ == 0) {
      failing++;
    }
    warn(job, failure);
    boolean is4xx = failure.isRefusal() && failure.status() / 100 == 4;
    if (job.once || job.refusals >= (is4xx ? MOST_REFUSALS_WITH_4XX : MOST_REFUSALS)) {
      failing--;
      job.result.complete(Optional.of(failure));
    } else {
      vertx.setTimer(backoffMillis(job.failures - 1), id -> enqueue(job));
    }
  }

  private void warn(Job job, Failure failure) {
    if (System.nanoTime() - lastWarningNanos >= NANOS_BETWEEN_WARNINGS) {
      lastWarningNanos = System.nanoTime();
      warned = true;
      log.warn(
          "Cannot deliver {} to {}, and will keep trying: {}. Events that are failing: {}",
          job.message,
          url,
          failure.cause(),
          failing);
    }
  }

  /** Between half and all of a span that doubles, so that what failed together comes apart. */
  static long backoffMillis(int earlierFailures) {
    long span =
        Math.min(FIRST_BACKOFF_MILLIS << Math.min(earlierFailures, 20), LONGEST_BACKOFF_MILLIS);
    return ThreadLocalRandom.current().nextLong(span / 2, span + 1);
  }
}
