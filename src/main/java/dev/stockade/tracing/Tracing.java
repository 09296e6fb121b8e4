package dev.stockade.tracing;

import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports where requests' time went. While it is off, OpenTelemetry is not even loaded. */
public final class Tracing implements AutoCloseable {
  public static final Tracing OFF = new Tracing(Map.of(), null);

  private final @Nullable Spans spans;
  private final @Nullable SlowLog slowLog;

  /** With {@code slowAfter}, it logs requests that take so long. */
  public Tracing(Map<String, String> environment, @Nullable Duration slowAfter) {
    spans = asksForSpans(environment) ? new Spans() : null;
    slowLog = slowAfter == null ? null : new SlowLog(slowAfter);
  }

  // Left to itself, the SDK would export to localhost without being asked.
  static boolean asksForSpans(Map<String, String> environment) {
    UnaryOperator<String> value = name -> environment.getOrDefault(name, "").strip();
    return !value.apply("OTEL_SDK_DISABLED").equalsIgnoreCase("true")
        && !value.apply("OTEL_TRACES_EXPORTER").equals("none")
        && Stream.of(
                "OTEL_TRACES_EXPORTER",
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
            .anyMatch(name -> !value.apply(name).isEmpty());
  }

  /** Null while nothing would read it. */
  public @Nullable Timeline newTimeline() {
    return spans == null && slowLog == null ? null : new Timeline();
  }

  public void report(AnsweredRequest request) {
    String traceId = spans == null ? null : spans.export(request);
    if (slowLog != null) {
      slowLog.report(request, traceId);
    }
  }

  @Override
  public void close() {
    if (spans != null) {
      spans.close();
    }
  }
}
