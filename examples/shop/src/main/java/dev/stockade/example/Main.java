package dev.stockade.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.client.Stockade;
import dev.stockade.client.StockadeException;
import dev.stockade.client.WebhookVerifier;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Serves the shop on a free port of loopback. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    String url = setting("SHOP_STOCKADE_URL");
    Stockade stockade = Stockade.builder(url).key(setting("SHOP_STOCKADE_KEY")).build();
    WebhookVerifier verifier = new WebhookVerifier(setting("SHOP_WEBHOOK_SECRET"));
    Shop shop = new Shop(stockade.sale(setting("SHOP_SALE")), URI.create(url), verifier);
    Map<String, Function<Visit, Reply>> routes =
        Map.of(
            "GET /", Pages::home,
            "POST /sign-in", Visit::signIn,
            "POST /join", shop::join,
            "GET /checkout", shop::checkout,
            "POST /paid", shop::paid,
            "POST /give-up", shop::giveUp,
            "POST /webhook", shop::webhook);

    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1_000);
    server.createContext("/", exchange -> send(exchange, answer(exchange, routes)));
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    System.out.println("The shop is at http://127.0.0.1:" + server.getAddress().getPort());
  }

  private static Reply answer(HttpExchange exchange, Map<String, Function<Visit, Reply>> routes)
      throws IOException {
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    try {
      return routes.getOrDefault(route, visit -> Reply.status(404)).apply(new Visit(exchange));
    } catch (Visit.Refused refused) {
      return Pages.sorry(400, String.valueOf(refused.getMessage()));
    } catch (StockadeException e) {
      System.err.println(route + ": " + e.getMessage());
      return Pages.sorry(503, "Something went wrong. It is safe to reload this page.");
    }
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    try (exchange) {
      byte[] body = reply.body().getBytes(UTF_8);
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static String setting(String name) {
    return Objects.requireNonNull(System.getenv(name), "Set " + name + ", as ./dev shop does");
  }
}
