package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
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

  /** From then on, a request that would have to wait is refused as queue-closed. */
  public QueueSettings joinClosesAt(@Nullable Instant time) {
    json.put("joinClosesAt", Json.time(time));
    return this;
  }

  /** From then on no turn starts, and all who wait are cancelled. A past time ends it now. */
  public QueueSettings endsAt(@Nullable Instant time) {
    json.put("endsAt", Json.time(time));
    return this;
  }

  /** Lets browsers join on the public port. The sale must have a limit per buyer. */
  public QueueSettings publicJoin(boolean allowed) {
    json.put("publicJoin", allowed);
    return this;
  }

  /** The waiting page's way back to the shop. */
  public QueueSettings shopUrl(@Nullable String url) {
    json.put("shopUrl", url);
    return this;
  }

  /** An {@code https} image for the waiting page. */
  public QueueSettings logoUrl(@Nullable String url) {
    json.put("logoUrl", url);
    return this;
  }

  /** The waiting page's colour, as {@code #rrggbb}. */
  public QueueSettings accent(@Nullable String colour) {
    json.put("accent", colour);
    return this;
  }

  /** Plain text for those who wait, which can change while they do. */
  public QueueSettings message(@Nullable String text) {
    json.put("message", text);
    return this;
  }
}
