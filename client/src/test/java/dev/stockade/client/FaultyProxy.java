package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;

/** Stands before a real instance, and spoils the requests that a test tells it to. */
final class FaultyProxy implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  interface Upstream {
    HttpResponse<String> forward() throws IOException, InterruptedException;
  }

  interface Fault {
    void apply(HttpExchange exchange, Upstream upstream) throws IOException, InterruptedException;
  }

  static final Fault PASS = rewrite(body -> body);
  static final Fault LOSE_ANSWER = (exchange, upstream) -> upstream.forward();
  static final Fault HANG = (exchange, upstream) -> new CountDownLatch(1).await();
  static final Fault STALL_IN_BODY =
      (exchange, upstream) -> {
        exchange.sendResponseHeaders(200, 100);
        exchange.getResponseBody().write('{');
        exchange.getResponseBody().flush();
        HANG.apply(exchange, upstream);
      };

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final String target;
  private final Queue<Fault> script = new ConcurrentLinkedQueue<>();
  private volatile Fault afterScript = PASS;

  /** The path of every request that arrived. */
  final List<String> paths = new CopyOnWriteArrayList<>();

  FaultyProxy(String target) throws IOException {
    this.target = target;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  static Fault rewrite(UnaryOperator<String> change) {
    return (exchange, upstream) -> {
      HttpResponse<String> answer = upstream.forward();
      respond(exchange, answer.statusCode(), change.apply(answer.body()));
    };
  }

  static Fault answer(int status, String body) {
    return (exchange, upstream) -> respond(exchange, status, body);
  }

  static Fault problem(int status, String code) {
    return answer(
        status,
        "{\"status\":%d,\"code\":\"%s\",\"detail\":\"spoiled\",\"id\":\"p1\"}"
            .formatted(status, code));
  }

  /** The service does the work, but the client gets this instead of its answer. */
  static Fault doneBut(Fault fault) {
    return (exchange, upstream) -> {
      upstream.forward();
      fault.apply(exchange, upstream);
    };
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void next(Fault... faults) {
    script.addAll(List.of(faults));
  }

  void always(Fault fault) {
    afterScript = fault;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    paths.add(exchange.getRequestURI().getPath());
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI()))
            .method(
                exchange.getRequestMethod(),
                HttpRequest.BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    for (String header : List.of("Authorization", "Idempotency-Key")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(header, List.of())
          .forEach(value -> request.header(header, value));
    }
    try (exchange) {
      Objects.requireNonNullElse(script.poll(), afterScript)
          .apply(exchange, () -> HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void respond(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
