package dev.stockade.http.route;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Caller;
import dev.stockade.bus.InventoryClient;
import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.json.Fields;
import dev.stockade.json.JsonInput;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One request that has been admitted and read whole, as an endpoint sees it.
 *
 * @param publicUrl what goes before a path that the public will open; it may be empty
 * @param pacing null unless it is a heavy read
 */
public record Exchange(
    RoutingContext http,
    Caller caller,
    Buffer body,
    Deadline deadline,
    InventoryClient inventory,
    String publicUrl,
    @Nullable Pacing pacing)
    implements ApiRequest {
  private static final CharSequence IDEMPOTENCY_KEY_HEADER =
      HttpHeaders.createOptimized(IdempotencyKey.HEADER);

  public Exchange(
      RoutingContext http,
      Caller caller,
      Buffer body,
      Deadline deadline,
      InventoryClient inventory,
      String publicUrl) {
    this(http, caller, body, deadline, inventory, publicUrl, null);
  }

  /** The same request as a heavy read, with another deadline. */
  public Exchange pacedBy(Pacing given, Deadline other) {
    return new Exchange(http, caller, body, other, inventory, publicUrl, given);
  }

  @Override
  public String purchaseId() {
    return requireNonNull(http.pathParam("id"));
  }

  @Override
  public String sale() {
    return Limits.saleId(requireNonNull(http.pathParam("sale")));
  }

  /** The body as JSON, whatever its content type says: {@code curl -d} claims to send a form. */
  @Override
  public Fields json() {
    return JsonInput.read(body);
  }

  public Fields query() {
    return parameters("The query", http.request().uri(), true);
  }

  /** The body, as a browser sends a plain form. */
  public Fields form() {
    return parameters("The form", body.toString(ISO_8859_1), false);
  }

  /** For a route without parameters, where ignoring one such as dryRun would mislead. */
  public void refuseQuery() {
    if (http.request().uri().indexOf('?') >= 0) {
      query().only();
    }
  }

  @Override
  public @Nullable String idempotencyKey() {
    List<String> sent = http.request().headers().getAll(IDEMPOTENCY_KEY_HEADER);
    if (sent.isEmpty()) {
      return null;
    }
    if (sent.size() > 1) {
      throw new InvalidInputException(IdempotencyKey.HEADER, "is repeated");
    }
    return IdempotencyKey.parse(asUtf8(IdempotencyKey.HEADER, sent.get(0)));
  }

  @Override
  public <R> Future<Outcome<R>> ask(Command<R> command) {
    return pacing == null
        ? inventory.ask(command, deadline)
        : pacing.finish(inventory.begin(command, deadline), deadline);
  }

  /** Does work that grows with a large body, without holding up the event loop. */
  public <T> Future<T> offLoop(Callable<T> work) {
    return Vertx.currentContext().executeBlocking(work, false);
  }

  private static Fields parameters(String whole, String encoded, boolean hasPath) {
    Map<String, Fields.Parameter> parameters = new HashMap<>();
    unescaped(whole, encoded, hasPath)
        .forEach(
            (sentName, values) -> {
              String name = asUtf8(whole, sentName);
              List<String> texts =
                  values.stream().map(value -> asUtf8(Fields.shortened(name), value)).toList();
              parameters.put(name, new Fields.Parameter(texts));
            });
    return new Fields("", parameters);
  }

  // Escapes become bytes, not text, since curl sends a query's UTF-8 unescaped.
  private static Map<String, List<String>> unescaped(
      String whole, String encoded, boolean hasPath) {
    try {
      return new QueryStringDecoder(encoded, ISO_8859_1, hasPath, Integer.MAX_VALUE, true)
          .parameters();
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(whole, "has a % that is not followed by two hex digits");
    }
  }

  // Headers and URLs arrive as one character per byte, and must match the same text in JSON.
  private static String asUtf8(String field, String bytes) {
    if (ByteBufUtil.utf8Bytes(bytes) == bytes.length()) { // All ASCII, as nearly every one is.
      return bytes;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      throw new InvalidInputException(field, "must be UTF-8");
    }
  }
}
