package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The events that the contract calls for. It also holds the service's own, from which the model
 * learns what it cannot know: the time of each change, and a queue's secret.
 */
final class ModelFeed {
  private final List<JsonObject> served;
  private final Consumer<String> reached;
  private final List<Supplier<JsonObject>> events = new ArrayList<>();
  private final Map<String, String> replacedCommitments = new HashMap<>();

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

  /** Where the order is the service's to choose: the one that its next event is about. */
  ModelPurchase nextServedOf(List<ModelPurchase> candidates) {
    String id = nextServed().getJsonObject("purchase", JsonObject.of()).getString("id");
    return candidates.stream()
        .filter(each -> each.id.equals(id))
        .findFirst()
        .orElse(candidates.get(0));
  }

  int seq() {
    return events.size();
  }

  List<JsonObject> after(int seq) {
    return events.subList(seq, events.size()).stream().map(Supplier::get).toList();
  }

  void add(String type, JsonObject facts) {
    add(type, facts, UnaryOperator.identity());
  }

  /** {@code asRead} is applied whenever the event is read, since erasure reaches into the past. */
  void add(String type, JsonObject facts, UnaryOperator<JsonObject> asRead) {
    JsonObject event =
        JsonObject.of("seq", seq() + 1, "at", Json.time(now()), "type", type).mergeIn(facts);
    events.add(() -> asRead.apply(event));
  }

  void replaceCommitment(String old, String replacement) {
    replacedCommitments.put(old, replacement);
  }

  /** An event as it would be if each replaced commitment had been announced from the start. */
  JsonObject reseeded(JsonObject event) {
    String text = event.encode();
    for (Map.Entry<String, String> change : replacedCommitments.entrySet()) {
      text = text.replace(change.getKey(), change.getValue());
    }
    return new JsonObject(text);
  }

  /** Notes a case that the histories are meant to reach. */
  void reached(String what, boolean happened) {
    if (happened) {
      reached.accept(what);
    }
  }
}
