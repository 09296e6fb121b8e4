package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A queue's settings, none of them required. In a change, a null brings back the default. */
public final class QueueSettings {
  final ObjectNode json = Json.object();

  /** How long a turn's hold lasts, in whole seconds. By default, as long as any hold. */
  public QueueSettings turn(@Nullable Duration duration) {
    json.put("turnSeconds", duration == null ? null : Json.wholeSeconds(duration));
    return this;
  }

  /** No turn starts while this many units, or more, are held. */
  public QueueSettings maxHeld(@Nullable Integer units) {
    json.put("maxHeld", units);
    return this;
  }

  /** The waiting page's heading. */
  public QueueSettings title(@Nullable String title) {
    json.put("title", title);
    return this;
  }

  /** Where the waiting page sends a buyer, with {@code sale} and {@code purchase} in the query. */
  public QueueSettings checkoutUrl(@Nullable String url) {
    json.put("checkoutUrl", url);
    return this;
  }
}
