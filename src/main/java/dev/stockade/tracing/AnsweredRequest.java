package dev.stockade.tracing;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a span or a log line may say of a request. It has no URL and no body, since those can
 * hold a buyer, a token or a ticket.
 *
 * @param route the pattern, such as <code>/wait/{ticket}</code>
 * @param sale null unless the path has a well-formed one
 * @param key the name of the caller's key
 * @param headers looks up a header, to continue the caller's trace
 * @param start by {@link System#nanoTime}, as is {@code end}
 */
public record AnsweredRequest(
    String operationId,
    String method,
    String route,
    @Nullable String sale,
    @Nullable String key,
    int status,
    String code,
    Function<String, @Nullable String> headers,
    long start,
    long end,
    Timeline timeline) {}
