package dev.stockade.webhook;

import io.netty.handler.codec.DateFormatter;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;

/**
 * Why an attempt failed.
 *
 * @param status the answer's, or 0 if there was none
 * @param retryAfter how long the endpoint asked to be left alone, or zero
 */
record Failure(int status, String cause, Duration retryAfter) {
  static Failure unanswered(String cause) {
    return new Failure(0, cause, Duration.ZERO);
  }

  static Failure of(int status, MultiMap headers) {
    String cause =
        "it answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : "");
    return new Failure(status, cause, retryAfter(headers));
  }

  /** Whether every request should slow down, as Standard Webhooks recommends. */
  boolean isOverload() {
    return status == 429 || status == 502 || status == 504 || !retryAfter.isZero();
  }

  /** Whether the endpoint looked at the event and turned it down. */
  boolean isRefusal() {
    return status != 0 && status != 408 && status != 503 && !isOverload();
  }

  /** As it is stored with a set-aside event. */
  String statusWord() {
    return status == 0 ? "no-answer" : Integer.toString(status);
  }

  private static Duration retryAfter(MultiMap headers) {
    String value = String.valueOf(headers.get("Retry-After"));
    if (value.matches("\\d{1,15}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    Instant until = httpDate(value).orElse(Instant.EPOCH);
    // The endpoint's clock may differ from ours.
    Instant now = httpDate(String.valueOf(headers.get("Date"))).orElseGet(Instant::now);
    return until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO;
  }

  private static Optional<Instant> httpDate(String text) {
    return Optional.ofNullable(DateFormatter.parseHttpDate(text)).map(Date::toInstant);
  }
}
