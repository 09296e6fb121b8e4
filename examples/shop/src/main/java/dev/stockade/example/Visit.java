package dev.stockade.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request: what a web framework would give you. */
final class Visit {
  private static final int LONGEST_BODY = 64 * 1024;

  private final HttpExchange exchange;
  private final byte[] body;

  Visit(HttpExchange exchange) throws IOException {
    this.exchange = exchange;
    this.body = exchange.getRequestBody().readNBytes(LONGEST_BODY);
  }

  /** From the query or the form. It is empty if it is missing or malformed. */
  String field(String name) {
    try {
      return find(name, exchange.getRequestURI().getRawQuery(), "&")
          .or(() -> find(name, new String(body, UTF_8), "&"))
          .map(value -> URLDecoder.decode(value, UTF_8))
          .orElse("");
    } catch (IllegalArgumentException badEscape) {
      return "";
    }
  }

  Optional<String> cookie(String name) {
    return find(name, header("Cookie"), "; ");
  }

  @Nullable String header(String name) {
    return exchange.getRequestHeaders().getFirst(name);
  }

  byte[] body() {
    return body;
  }

  private static Optional<String> find(String name, @Nullable String pairs, String separator) {
    return Stream.of(Objects.toString(pairs, "").split(separator))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst();
  }
}
