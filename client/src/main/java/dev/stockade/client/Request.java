package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to send, whichever instance it goes to.
 *
 * @param writes whether an attempt that gets no answer may have changed something
 * @param serverWait how long the service is asked to take, on top of the attempt's timeout
 * @param followUp for a read that only prepares another request, makes that from the answer
 * @param entry how a batch names it, or null if it must go alone
 */
record Request(
    String method,
    String target,
    @Nullable String body,
    boolean writes,
    @Nullable String idempotencyKey,
    Duration serverWait,
    @Nullable Function<JsonNode, Request> followUp,
    Batch.@Nullable Entry entry) {
  /** What a header carries unchanged: the JDK would send other characters as question marks. */
  private static final Pattern HEADER_SAFE = Pattern.compile("(?! )[ !#-~]{1,255}(?<! )");

  static Request get(String path) {
    return new Request("GET", path, null, false, null, Duration.ZERO, null, null);
  }

  static Request delete(String path) {
    return new Request("DELETE", path, null, true, null, Duration.ZERO, null, null);
  }

  static Request read(String method, String path, JsonNode body) {
    return new Request(method, path, body.toString(), false, null, Duration.ZERO, null, null);
  }

  static Request write(String method, String path, JsonNode body) {
    return new Request(method, path, body.toString(), true, null, Duration.ZERO, null, null);
  }

  /** Text as one path segment. */
  static String segment(String text) {
    // Escaped or not, these would lead to another route.
    if (text.equals(".") || text.equals("..")) {
      throw new IllegalArgumentException("A name or id must not be \".\" or \"..\"");
    }
    return encode(text);
  }

  private static String encode(String text) {
    if (text.isEmpty() || !UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException("A name or id must be well-formed text, and not empty");
    }
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Adds a query parameter, unless its value is null. */
  Request query(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String longer =
        target + (target.contains("?") ? "&" : "?") + name + "=" + encode(value.toString());
    return new Request(method, longer, body, writes, idempotencyKey, serverWait, followUp, entry);
  }

  /** Adds the caller's idempotency key, or a new one. */
  Request keyed(@Nullable String chosen) {
    if (chosen != null && !HEADER_SAFE.matcher(chosen).matches()) {
      throw new IllegalArgumentException(
          "An idempotency key must be 1 to 255 printable ASCII characters,"
              + " without double quotes or spaces at its ends");
    }
    String key = chosen != null ? chosen : UUID.randomUUID().toString();
    return new Request(method, target, body, writes, key, serverWait, followUp, entry);
  }

  Request leadingTo(Function<JsonNode, Request> next) {
    return new Request(method, target, body, writes, idempotencyKey, serverWait, next, entry);
  }

  Request batchableAs(Batch.Entry name) {
    return new Request(method, target, body, writes, idempotencyKey, serverWait, followUp, name);
  }

  Request waiting(Duration wait) {
    return new Request(method, target, body, writes, idempotencyKey, wait, followUp, entry);
  }
}
