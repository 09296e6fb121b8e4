package dev.stockade.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process's meters. No label takes its value from a request, so their number is bounded. */
public final class Metrics implements AutoCloseable {
  private static final Duration[] BUCKETS =
      LongStream.of(
              500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000,
              1_000_000, 2_000_000, 5_000_000)
          .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics garbageCollection = new JvmGcMetrics();
  private final AtomicInteger queueDepth = new AtomicInteger();
  private final AtomicLong indexLag = new AtomicLong();
  private final Timer roundTrip =
      timer("stockade.redis.round.trip", "From sending a call to Redis to its reply")
          .register(registry);
  private final Timer replicaWait =
      timer("stockade.redis.wait", "From sending calls to their replicas having them")
          .register(registry);
  private final Timer expiryLag =
      timer("stockade.expiry.lag", "How overdue holds were when they were swept")
          .register(registry);
  private final Counter dataLosses =
      Counter.builder("stockade.redis.data.losses")
          .description("Times that a Redis came back without its keys")
          .register(registry);
  private final Counter automaticDeletions =
      Counter.builder("stockade.sales.automatic.deletions")
          .description("Sales that were deleted because their deleteAfterSeconds had passed")
          .register(registry);
  private final Timer turnLag =
      timer("stockade.turn.lag", "How late the sweeper was with the turns that were left to it")
          .register(registry);
  private final DistributionSummary batchSize =
      DistributionSummary.builder("stockade.batch.size")
          .description("Requests in one script call")
          .serviceLevelObjectives(1, 2, 4, 8, 16, 32, 64, 128, 256)
          .register(registry);

  public Metrics() {
    Stream.of(
            garbageCollection,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    gauge("stockade.queue.depth", "Requests waiting for a batch", queueDepth::get);
    gauge("stockade.index.lag.events", "Events that this instance has yet to index", indexLag::get);
  }

  /** The meters of one route, for use by one thread. */
  public final class RouteMeters {
    private record Answer(int status, String code) {}

    private final String route;
    private final Map<Answer, Counter> answers = new HashMap<>();
    private @Nullable Timer duration;

    private RouteMeters(String route) {
      this.route = route;
    }

    public void answered(int status, String code, long nanos) {
      if (duration == null) {
        duration =
            timer("stockade.request.duration", "From a request's arrival to its answer")
                .tag("route", route)
                .register(registry);
      }
      duration.record(nanos, TimeUnit.NANOSECONDS);
      answers.computeIfAbsent(new Answer(status, code), this::counter).increment();
    }

    private Counter counter(Answer answer) {
      return Counter.builder("stockade.requests")
          .description("Requests answered")
          .tags("route", route, "status", Integer.toString(answer.status()), "code", answer.code())
          .register(registry);
    }
  }

  public RouteMeters route(String operationId) {
    return new RouteMeters(operationId);
  }

  /** Adds a counter that only one kind of process has. Answers the way to count one. */
  public Runnable counter(String name, String description) {
    return Counter.builder(name).description(description).register(registry)::increment;
  }

  /** Adds a gauge, unless one of that name exists. Any thread may read it. */
  public void gauge(String name, String description, Supplier<Number> value) {
    if (registry.find(name).gauge() == null) {
      Gauge.builder(name, value).description(description).register(registry);
    }
  }

  public void queued(int change) {
    queueDepth.addAndGet(change);
  }

  public void indexLagged(long change) {
    indexLag.addAndGet(change);
  }

  public void batched(int requests) {
    batchSize.record(requests);
  }

  public void redisAnswered(long nanos) {
    roundTrip.record(nanos, TimeUnit.NANOSECONDS);
  }

  public void redisLostData() {
    dataLosses.increment();
  }

  public void waitedForReplicas(long nanos) {
    replicaWait.record(nanos, TimeUnit.NANOSECONDS);
  }

  public void swept(long lagMillis) {
    expiryLag.record(lagMillis, TimeUnit.MILLISECONDS);
  }

  public void deletedDueSale() {
    automaticDeletions.increment();
  }

  public void gaveTurns(long lagMillis) {
    turnLag.record(lagMillis, TimeUnit.MILLISECONDS);
  }

  /** Prometheus's text format. It reads files, so keep it off event loops. */
  public String scrape() {
    return registry.scrape();
  }

  @Override
  public void close() {
    garbageCollection.close();
    registry.close();
  }

  private static Timer.Builder timer(String name, String description) {
    return Timer.builder(name).description(description).serviceLevelObjectives(BUCKETS);
  }
}
