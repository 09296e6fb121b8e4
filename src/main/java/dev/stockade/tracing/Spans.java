package dev.stockade.tracing;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.stockade.inventory.InvalidInputException;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Makes a request's spans once it has been answered, from its {@link Timeline}. So the path to
 * Redis carries no OpenTelemetry context, and a call that many requests share shows in each trace.
 */
final class Spans implements AutoCloseable {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "otel.exporter.otlp.protocol", "http/protobuf",
          // A full batch alone makes 2,000 spans, which is all that the usual queue holds.
          "otel.bsp.max.queue.size", "32768");

  private final OpenTelemetrySdk sdk;
  private final Tracer tracer;

  /** Takes its settings from the OTEL_ variables. */
  Spans() {
    // The SDK's complaints then follow --log-format.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    try {
      sdk =
          AutoConfiguredOpenTelemetrySdk.builder()
              .addPropertiesSupplier(() -> DEFAULTS)
              .addPropertiesCustomizer(Spans::overrides)
              .disableShutdownHook()
              .build()
              .getOpenTelemetrySdk();
    } catch (ConfigurationException e) {
      // What follows an equals sign may be the collector's password.
      throw new InvalidInputException(
          "An OTEL_ variable",
          "cannot be used: " + String.valueOf(e.getMessage()).replaceFirst("(?s)=.*", ""));
    }
    tracer = sdk.getTracer("dev.stockade");
  }

  private static Map<String, String> overrides(ConfigProperties given) {
    String protocol =
        given.getString(
            "otel.exporter.otlp.traces.protocol",
            given.getString("otel.exporter.otlp.protocol", ""));
    if (!protocol.equals("http/protobuf")) {
      throw new InvalidInputException(
          "OTEL_EXPORTER_OTLP_PROTOCOL",
          "must be http/protobuf, which collectors usually take on port 4318");
    }
    String name = given.getMap("otel.resource.attributes").getOrDefault("service.name", "stockade");
    return Map.of(
        "otel.service.name", given.getString("otel.service.name", name),
        "otel.metrics.exporter", "none",
        "otel.logs.exporter", "none");
  }

  /** Answers the trace's id. */
  String export(AnsweredRequest request) {
    long epochOffset = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
    Span span =
        begin(request.method() + " " + request.route(), request.start() + epochOffset)
            .setParent(CallerContext.of(request, sdk.getPropagators().getTextMapPropagator()))
            .setSpanKind(SpanKind.SERVER)
            .startSpan();
    if (span.isRecording()) {
      span.setAttribute("http.request.method", request.method())
          .setAttribute("http.route", request.route());
      if (request.sale() != null) {
        span.setAttribute("stockade.sale", request.sale());
      }
      if (request.key() != null) {
        span.setAttribute("stockade.key", request.key());
      }
      describe(span, request.operationId(), request.status(), request.code());
      addSteps(span, request.timeline(), epochOffset);
      addEntries(span, request, epochOffset);
    }
    span.end(request.end() + epochOffset, NANOSECONDS);
    return span.getSpanContext().getTraceId();
  }

  private void addEntries(Span batch, AnsweredRequest request, long epochOffset) {
    long index = 0;
    for (Timeline.Entry entry : request.timeline().entries()) {
      Span span =
          begin(entry.operationId(), request.start() + epochOffset)
              .setParent(Context.root().with(batch))
              .setAttribute("stockade.entry", index++)
              .startSpan();
      describe(span, entry.operationId(), entry.status(), entry.code());
      addSteps(span, entry.timeline(), epochOffset);
      List<Timeline.Step> steps = entry.timeline().steps();
      span.end(
          (steps.isEmpty() ? request.start() : steps.get(steps.size() - 1).end()) + epochOffset,
          NANOSECONDS);
    }
  }

  private void addSteps(Span parent, Timeline timeline, long epochOffset) {
    for (Timeline.Step step : timeline.steps()) {
      SpanBuilder span =
          begin(step.stage().spanName, step.start() + epochOffset)
              .setParent(Context.root().with(parent));
      if (step.stage() == Stage.REDIS) {
        span.setSpanKind(SpanKind.CLIENT).setAttribute("db.system.name", "redis");
      }
      span.startSpan().end(step.end() + epochOffset, NANOSECONDS);
    }
  }

  private static void describe(Span span, String operationId, int status, String code) {
    span.setAttribute("stockade.operation", operationId)
        .setAttribute("http.response.status_code", status)
        .setAttribute("stockade.code", code);
    if (status >= 500) {
      span.setStatus(StatusCode.ERROR).setAttribute("error.type", code);
    }
  }

  private SpanBuilder begin(String name, long epochNanos) {
    return tracer.spanBuilder(name).setStartTimestamp(epochNanos, NANOSECONDS);
  }

  /** Sends what is left, but does not let a collector that is down hold up a shutdown. */
  @Override
  public void close() {
    sdk.shutdown().join(3, SECONDS);
  }
}
