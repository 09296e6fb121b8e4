package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The events that the contract calls for, and the clock that stamps them. */
final class ModelFeed {
  private final Supplier<Instant> clock;
  private final List<JsonObject> events = new ArrayList<>();

  ModelFeed(Supplier<Instant> clock) {
    this.clock = clock;
  }

  Instant now() {
    return clock.get();
  }

  int seq() {
    return events.size();
  }

  List<JsonObject> after(int seq) {
    return events.subList(seq, events.size());
  }

  void add(String type, JsonObject facts) {
    events.add(
        JsonObject.of("seq", seq() + 1, "at", Json.time(now()), "type", type).mergeIn(facts));
  }
}
