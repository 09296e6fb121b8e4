package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rules that a sale is created with, or changed to. A null clears a rule. */
public abstract sealed class SaleRules<S extends SaleRules<S>> permits SaleDefinition, SaleChange {
  final ObjectNode json = Json.object();

  SaleRules() {}

  abstract S self();

  public S opensAt(@Nullable Instant time) {
    return time("opensAt", time);
  }

  public S closesAt(@Nullable Instant time) {
    return time("closesAt", time);
  }

  /** From then until the opening, carts marked {@link Cart#presale} are served. */
  public S presaleOpensAt(@Nullable Instant time) {
    return time("presaleOpensAt", time);
  }

  /** Gives the sale a queue, or changes the settings that are named. Null removes the queue. */
  public S queue(@Nullable QueueSettings settings) {
    json.set("queue", settings == null ? null : settings.json);
    return self();
  }

  /** The most units that one buyer may hold or have bought, across the sale. */
  public S limitPerBuyer(@Nullable Integer units) {
    json.put("limitPerBuyer", units);
    return self();
  }

  /** How long a purchase is held, in whole seconds. With zero it is confirmed at once. */
  public S hold(Duration duration) {
    json.put("holdSeconds", Json.wholeSeconds(duration));
    return self();
  }

  /** How long extensions can make a hold, in whole seconds. */
  public S maxHold(Duration duration) {
    json.put("maxHoldSeconds", Json.wholeSeconds(duration));
    return self();
  }

  public S paused(boolean paused) {
    json.put("paused", paused);
    return self();
  }

  /** So long after it closes, the sale is deleted as soon as it is no longer in use. */
  public S deleteAfter(@Nullable Duration duration) {
    json.put("deleteAfterSeconds", duration == null ? null : Json.wholeSeconds(duration));
    return self();
  }

  private S time(String field, @Nullable Instant time) {
    json.put(field, Json.time(time));
    return self();
  }
}
