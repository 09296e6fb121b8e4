package dev.stockade.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.client.Stockade;
import dev.stockade.client.StockadeException;
import dev.stockade.client.WebhookVerifier;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Serves the backend on a free port of loopback, and the storefront's files as a CDN would. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    String sale = setting("SHOP_SALE");
    Stockade stockade =
        Stockade.builder(setting("SHOP_STOCKADE_URL")).key(setting("SHOP_STOCKADE_KEY")).build();
    Accounts accounts = new Accounts(new Passes(setting("SHOP_JOIN_SECRET"), sale));
    WebhookVerifier verifier = new WebhookVerifier(setting("SHOP_WEBHOOK_SECRET"));
    Shop shop = new Shop(stockade.sale(sale), accounts, verifier);
    Map<String, Function<Visit, Reply>> backend =
        Map.of(
            "POST /sign-in", accounts::signIn,
            "GET /checkout", shop::checkout,
            "POST /paid", shop::paid,
            "POST /give-up", shop::giveUp,
            "POST /webhook", shop::webhook);
    String joinUrl = setting("SHOP_PUBLIC_URL") + "/join/" + sale;
    Map<String, Reply> files =
        Map.of(
            "GET /", file("text/html", read("index.html").replace("JOIN_URL", joinUrl)),
            "GET /storefront.js", file("text/javascript", read("storefront.js")),
            "GET /countdown.js", file("text/javascript", read("countdown.js")),
            "GET /shop.css", file("text/css", read("shop.css")));

    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1_000);
    server.createContext(
        "/",
        exchange -> {
          String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
          Reply file = files.get(route);
          Function<Visit, Reply> handler = backend.getOrDefault(route, any -> Pages.notFound());
          send(exchange, file != null ? file : answer(handler, new Visit(exchange)));
        });
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    System.out.println("The shop is at http://127.0.0.1:" + server.getAddress().getPort());
  }

  private static Reply answer(Function<Visit, Reply> handler, Visit visit) {
    try {
      return handler.apply(visit);
    } catch (StockadeException e) {
      System.err.println(e.getMessage());
      return Pages.broken();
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

  private static Reply file(String type, String text) {
    return Reply.of(200, type, text).with("Cache-Control", "public, max-age=60");
  }

  private static String read(String name) throws IOException {
    try (InputStream file = requireNonNull(Main.class.getResourceAsStream("/storefront/" + name))) {
      return new String(file.readAllBytes(), UTF_8);
    }
  }

  private static String setting(String name) {
    return requireNonNull(System.getenv(name), "Set " + name + ", as ./dev shop does");
  }
}
