package dev.stockade.model;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.OffsetDateTime;

/** A sale's rules. Null means no bound, or no queue. */
record ModelRules(
    boolean paused,
    Instant presaleOpensAt,
    Instant opensAt,
    Instant closesAt,
    Long limitPerBuyer,
    boolean limitCountsRefunded,
    long holdSeconds,
    long maxHoldSeconds,
    Queue queue) {

  /** As it was set: with no turnSeconds, a turn lasts as long as any hold. */
  record Queue(
      Long turnSeconds,
      Long maxHeld,
      String title,
      String checkoutUrl,
      Instant joinClosesAt,
      Instant endsAt) {
    static Queue of(JsonObject json) {
      return new Queue(
          json.getLong("turnSeconds"),
          json.getLong("maxHeld"),
          json.getString("title"),
          json.getString("checkoutUrl"),
          time(json.getString("joinClosesAt")),
          time(json.getString("endsAt")));
    }

    JsonObject json() {
      return JsonObject.of("turnSeconds", turnSeconds, "maxHeld", maxHeld)
          .put("title", title)
          .put("checkoutUrl", checkoutUrl)
          .put("joinClosesAt", Json.time(joinClosesAt))
          .put("endsAt", Json.time(endsAt))
          .put("publicJoin", false)
          .putNull("shopUrl")
          .putNull("logoUrl")
          .putNull("accent")
          .putNull("message");
    }
  }

  /** What is absent or null takes its default. */
  static ModelRules of(JsonObject json) {
    long hold = requireNonNullElse(json.getLong("holdSeconds"), 600L);
    JsonObject queue = json.getJsonObject("queue");
    return new ModelRules(
        requireNonNullElse(json.getBoolean("paused"), false),
        time(json.getString("presaleOpensAt")),
        time(json.getString("opensAt")),
        time(json.getString("closesAt")),
        json.getLong("limitPerBuyer"),
        json.getBoolean("limitCountsRefunded", false),
        hold,
        requireNonNullElse(json.getLong("maxHoldSeconds"), 3 * hold),
        queue == null ? null : Queue.of(queue));
  }

  ModelRules with(JsonObject changes) {
    JsonObject merged = json().mergeIn(changes);
    if (queue != null && merged.getJsonObject("queue") != null) {
      merged.put("queue", queue.json().mergeIn(merged.getJsonObject("queue")));
    }
    return of(merged);
  }

  boolean makeSense(Instant now) {
    boolean neverOpens = opensAt != null && closesAt != null && !closesAt.isAfter(opensAt);
    return maxHoldSeconds >= Math.max(holdSeconds, turnSeconds())
        && (!neverOpens || state(now).equals("closed"));
  }

  long turnSeconds() {
    return queue == null ? holdSeconds : requireNonNullElse(queue.turnSeconds, holdSeconds);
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

  boolean isPresale(Instant now) {
    return presaleOpensAt != null
        && opensAt != null
        && !now.isBefore(presaleOpensAt)
        && now.isBefore(opensAt);
  }

  JsonObject json() {
    return JsonObject.of(
            "paused", paused,
            "presaleOpensAt", Json.time(presaleOpensAt),
            "opensAt", Json.time(opensAt),
            "closesAt", Json.time(closesAt),
            "limitPerBuyer", limitPerBuyer,
            "limitCountsRefunded", limitCountsRefunded,
            "holdSeconds", holdSeconds,
            "maxHoldSeconds", maxHoldSeconds,
            "queue", queue == null ? null : queue.json())
        .put("deleteAfterSeconds", null)
        .put("pausedBy", null);
  }

  private static Instant time(String text) {
    return text == null ? null : OffsetDateTime.parse(text).toInstant();
  }
}
