package dev.stockade.http.route;

import dev.stockade.http.json.JsonOutput;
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
 */
public record Reply(
    int status,
    String code,
    Map<String, String> headers,
    @Nullable String contentType,
    Buffer body) {
  /** No content; also what an endpoint that streamed its own answer returns. */
  public static Reply empty(int status) {
    return new Reply(status, "ok", Map.of(), null, Buffer.buffer());
  }

  public static Reply of(int status, String contentType, Buffer body) {
    return new Reply(status, "ok", Map.of(), contentType, body);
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
    headers.forEach(response::putHeader);
    return response;
  }

  public Reply with(String header, String value) {
    if (headers.isEmpty()) {
      return new Reply(status, code, Map.of(header, value), contentType, body);
    }
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Reply(status, code, more, contentType, body);
  }
}
