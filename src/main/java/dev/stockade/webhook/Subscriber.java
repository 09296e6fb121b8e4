package dev.stockade.webhook;

import dev.stockade.inventory.Event;
import dev.stockade.inventory.Ids;
import java.util.List;
import java.util.Set;

/** Who gets a name's events, and which. Senders that differ in this must not share a name. */
public record Subscriber(EndpointUrl url, Set<Event.Kind> kinds) {
  /** Safe to store. It stays the same when a release adds a type of event. */
  public String fingerprint() {
    List<String> types =
        kinds.size() == Event.Kind.values().length
            ? List.of()
            : kinds.stream().map(Event.Kind::word).sorted().toList();
    return Ids.fingerprint(url.identity(), String.join(",", types));
  }
}
