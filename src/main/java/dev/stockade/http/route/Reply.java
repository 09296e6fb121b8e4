package dev.stockade.http.route;

import dev.stockade.json.JsonOutput;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer, ready to send.
 *
 * @param code a problem's code, or {@code ok}
 * @param rest what follows the body, if that is only the first piece of a stream
 */
public record Reply(
    int status,
    String code,
    Map<String, String> headers,
    @Nullable String contentType,
    Buffer body,
    @Nullable Rest rest) {
  public static final String RETRY_AFTER = "Retry-After";

  /** The headers of an answer that any site's script may read. */
  public static final Map<String, String> FOR_ANY_ORIGIN =
      Map.of("Access-Control-Allow-Origin", "*", "Cache-Control", "no-store");

  /** The pieces of a stream, each made only when the reader has taken the one before. */
  public interface Rest {
    boolean hasNext();

    Future<Buffer> next();

    /**
     * Ends a stream whose next piece failed, for readers who never learn how a connection ended.
     */
    Buffer apology();

    /** About how much memory it holds for pieces to come. */
    long heldBytes();
  }

  public static Reply empty(int status) {
    return new Reply(status, "ok", Map.of(), null, Buffer.buffer(), null);
  }

  public static Reply of(int status, String contentType, Buffer body) {
    return new Reply(status, "ok", Map.of(), contentType, body, null);
  }

  public static Reply streamed(String contentType, Buffer first, Rest rest) {
    return new Reply(200, "ok", Map.of(), contentType, first, rest);
  }

  public static Reply json(int status, JsonOutput.Members members) {
    return of(status, "application/json", JsonOutput.object(members));
  }

  /** Puts the status and the headers on a response. */
  public HttpServerResponse putHead(HttpServerResponse response) {
    response.setStatusCode(status);
    if (contentType != null) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    }
    if (!headers.isEmpty()) {
      headers.forEach(response::putHeader);
    }
    return response;
  }

  public Reply with(String header, String value) {
    return with(Map.of(header, value));
  }

  public Reply with(Map<String, String> more) {
    if (headers.isEmpty()) {
      return new Reply(status, code, more, contentType, body, rest);
    }
    Map<String, String> all = new HashMap<>(headers);
    all.putAll(more);
    return new Reply(status, code, all, contentType, body, rest);
  }
}
