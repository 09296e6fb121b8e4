package dev.stockade.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request and its session: what a web framework would give you. */
final class Visit {
  private static final int LONGEST_BODY = 4 << 20;
  private static final Map<String, String> buyerBySession = new ConcurrentHashMap<>();

  /** Ends a visit with a sentence for the visitor. */
  static final class Refused extends RuntimeException {
    Refused(String sentence) {
      super(sentence);
    }
  }

  private final HttpExchange exchange;
  private final byte[] body;

  Visit(HttpExchange exchange) throws IOException {
    this.exchange = exchange;
    this.body = exchange.getRequestBody().readNBytes(LONGEST_BODY);
  }

  /** Believes any name. A drop is only as fair as the shop's accounts are hard to come by. */
  Reply signIn() {
    String name = field("name");
    if (!name.matches("[\\p{L}\\p{N} .'-]{1,40}")) {
      throw new Refused(
          "A name has 1 to 40 letters, digits, spaces, dots, hyphens or apostrophes.");
    }
    String session = UUID.randomUUID().toString();
    buyerBySession.put(session, name);
    String cookie = "session=" + session + "; HttpOnly; SameSite=Lax";
    return new Reply(303, Map.of("Location", "/", "Set-Cookie", cookie), "");
  }

  Optional<String> signedIn() {
    return find("session", header("Cookie"), "; ").map(buyerBySession::get);
  }

  String buyer() {
    return signedIn().orElseThrow(() -> new Refused("Please sign in first."));
  }

  /** From the query or the form. */
  String field(String name) {
    return find(name, exchange.getRequestURI().getRawQuery(), "&")
        .or(() -> find(name, new String(body, UTF_8), "&"))
        .map(value -> URLDecoder.decode(value, UTF_8))
        .orElseThrow(() -> new Refused("The request lacks " + name + "."));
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
