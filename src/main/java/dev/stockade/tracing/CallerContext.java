package dev.stockade.tracing;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the caller's trace from a request's headers. */
final class CallerContext implements TextMapGetter<AnsweredRequest> {
  private static final CallerContext HEADERS = new CallerContext();

  private CallerContext() {}

  static Context of(AnsweredRequest request, TextMapPropagator propagator) {
    return propagator.extract(Context.root(), request, HEADERS);
  }

  @Override
  public Iterable<String> keys(AnsweredRequest request) {
    return List.of();
  }

  @Override
  public @Nullable String get(@Nullable AnsweredRequest request, String name) {
    return request == null ? null : request.headers().apply(name);
  }
}
