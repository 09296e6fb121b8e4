package dev.stockade.tracing;

import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import java.time.Duration;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs where a slow request's time went. Any thread may use it. */
final class SlowLog {
  private static final Logger log = LoggerFactory.getLogger(SlowLog.class);
  // When Redis stalls every request is slow, and logging them all would stall the service too.
  private static final int MOST_LINES_A_SECOND = 20;
  // These wait for as long as their caller asked, so only their time in Redis can be too long.
  private static final Set<String> LONG_POLLS = Set.of("listEvents", "acquireLock");

  private final long thresholdNanos;
  private long secondBegan = System.nanoTime();
  private int lines;
  private long skipped;

  SlowLog(Duration threshold) {
    thresholdNanos = threshold.toNanos();
  }

  /** Without a {@code traceId}, it logs the one in the caller's {@code traceparent}. */
  void report(AnsweredRequest request, @Nullable String traceId) {
    long nanos = request.end() - request.start();
    if (nanos >= thresholdNanos
        && (!LONG_POLLS.contains(request.operationId())
            || request.timeline().nanosWaited() >= thresholdNanos)) {
      write(request, traceId);
    }
  }

  private synchronized void write(AnsweredRequest request, @Nullable String traceId) {
    if (request.end() - secondBegan >= TimeUnit.SECONDS.toNanos(1)) {
      secondBegan = request.end();
      lines = 0;
    }
    if (lines == MOST_LINES_A_SECOND) {
      skipped++;
      return;
    }
    lines++;
    // A batch is answered when its slowest entry is.
    Timeline slowest =
        request.timeline().entries().stream()
            .map(Timeline.Entry::timeline)
            .max(Comparator.comparingLong(Timeline::nanosWaited))
            .orElse(request.timeline());
    log.warn(
        "Slow request: {} sale={} key={} status={} trace={} total_ms={} batch_wait_ms={} redis_ms={} replicas_ms={}{}",
        request.operationId(),
        requireNonNullElse(request.sale(), "-"),
        requireNonNullElse(request.key(), "-"),
        request.status(),
        traceId != null ? traceId : callersTraceId(request),
        millis(request.end() - request.start()),
        millis(slowest.nanosIn(Stage.BATCH_WAIT)),
        millis(slowest.nanosIn(Stage.REDIS)),
        millis(slowest.nanosIn(Stage.REPLICAS)),
        skipped == 0 ? "" : " skipped=" + skipped);
    skipped = 0;
  }

  private static String callersTraceId(AnsweredRequest request) {
    SpanContext caller =
        Span.fromContext(CallerContext.of(request, W3CTraceContextPropagator.getInstance()))
            .getSpanContext();
    return caller.isValid() ? caller.getTraceId() : "-";
  }

  private static long millis(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(nanos);
  }
}
