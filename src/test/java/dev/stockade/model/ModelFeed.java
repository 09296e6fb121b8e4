package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The events that the contract calls for. It also holds the service's own, from which the model
 * learns what it cannot know: the time of each change, and a queue's secret.
 */
final class ModelFeed {
  private final List<JsonObject> served;
  private final Consumer<String> reached;
  private final List<JsonObject> events = new ArrayList<>();

  ModelFeed(List<JsonObject> served, Consumer<String> reached) {
    this.served = served;
    this.reached = reached;
  }

  /**
   * The time of the next event, or else of the last. Nothing that time changes goes without one.
   */
  Instant now() {
    return served.isEmpty()
        ? Instant.EPOCH
        : Instant.parse(served.get(Math.min(seq(), served.size() - 1)).getString("at"));
  }

  /** The service's events that the model has yet to account for. */
  List<JsonObject> unexplained() {
    return served.subList(Math.min(seq(), served.size()), served.size());
  }

  JsonObject nextServed() {
    return unexplained().stream().findFirst().orElseGet(JsonObject::of);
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

  void replaceCommitment(String old, String replacement) {
    served.replaceAll(event -> new JsonObject(event.encode().replace(old, replacement)));
  }

  /** Notes a case that the histories are meant to reach. */
  void reached(String what, boolean happened) {
    if (happened) {
      reached.accept(what);
    }
  }
}
