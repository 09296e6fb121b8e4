package dev.stockade.model;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.OffsetDateTime;

/** A sale's rules. Null means no bound. */
record ModelRules(
    boolean paused,
    Instant opensAt,
    Instant closesAt,
    Long limitPerBuyer,
    long holdSeconds,
    long maxHoldSeconds) {

  /** What is absent or null takes its default. */
  static ModelRules of(JsonObject json) {
    long hold = requireNonNullElse(json.getLong("holdSeconds"), 600L);
    return new ModelRules(
        requireNonNullElse(json.getBoolean("paused"), false),
        time(json.getString("opensAt")),
        time(json.getString("closesAt")),
        json.getLong("limitPerBuyer"),
        hold,
        requireNonNullElse(json.getLong("maxHoldSeconds"), 3 * hold));
  }

  ModelRules with(JsonObject changes) {
    return of(json().mergeIn(changes));
  }

  boolean makeSense(Instant now) {
    boolean neverOpens = opensAt != null && closesAt != null && !closesAt.isAfter(opensAt);
    return maxHoldSeconds >= holdSeconds && (!neverOpens || state(now).equals("closed"));
  }

  String state(Instant now) {
    if (closesAt != null && !now.isBefore(closesAt)) {
      return "closed";
    }
    if (paused) {
      return "paused";
    }
    return opensAt != null && now.isBefore(opensAt) ? "scheduled" : "open";
  }

  JsonObject json() {
    return JsonObject.of(
        "paused", paused,
        "opensAt", Json.time(opensAt),
        "closesAt", Json.time(closesAt),
        "limitPerBuyer", limitPerBuyer,
        "holdSeconds", holdSeconds,
        "maxHoldSeconds", maxHoldSeconds);
  }

  private static Instant time(String text) {
    return text == null ? null : OffsetDateTime.parse(text).toInstant();
  }
}
