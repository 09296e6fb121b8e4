package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;

/** A shop's endpoint, which remembers every attempt and answers as the test says. */
final class Shop implements AutoCloseable {
  static final BiConsumer<Post, HttpServerResponse> TAKE = (post, response) -> response.end();

  /** One attempt. */
  record Post(String uri, MultiMap headers, String body, long nanos) {
    String id() {
      return headers.get("webhook-id");
    }

    JsonObject data() {
      return new JsonObject(body).getJsonObject("data");
    }

    long seq() {
      return data().getLong("seq");
    }

    /** Empty for a sale's own event. */
    String purchase(String field) {
      return data().getJsonObject("purchase", new JsonObject()).getString(field, "");
    }

    void verify(String secret) throws WebhookVerificationException, EmptyWebhookSecretException {
      Map<String, List<String>> all = new HashMap<>();
      headers.names().forEach(name -> all.put(name, headers.getAll(name)));
      new com.standardwebhooks.Webhook(secret).verify(body, all);
    }
  }

  final int port = Ports.free();
  final Queue<Post> attempts = new ConcurrentLinkedQueue<>();

  /** Those answered with a 2xx, in the order of the answers. */
  final Queue<Post> taken = new ConcurrentLinkedQueue<>();

  volatile BiConsumer<Post, HttpServerResponse> answer = TAKE;
  private final HttpServerOptions options;
  private HttpServer server;

  Shop() {
    this(new HttpServerOptions());
  }

  Shop(HttpServerOptions options) {
    this.options = options;
    open();
  }

  void open() {
    server =
        Loopback.VERTX
            .createHttpServer(options)
            .exceptionHandler(hungUp -> {})
            .requestHandler(
                request ->
                    request
                        .body()
                        .onSuccess(
                            body -> {
                              MultiMap headers =
                                  MultiMap.caseInsensitiveMultiMap().addAll(request.headers());
                              receive(
                                  new Post(
                                      request.uri(), headers, body.toString(), System.nanoTime()),
                                  request.response());
                            }))
            .listen(port, Ports.HOST)
            .await();
  }

  private void receive(Post post, HttpServerResponse response) {
    attempts.add(post);
    response.headersEndHandler(
        sending -> {
          if (response.getStatusCode() / 100 == 2) {
            taken.add(post);
          }
        });
    answer.accept(post, response);
  }

  String url() {
    return "http://" + Ports.HOST + ":" + port;
  }

  List<Post> takenOf(SaleApi sale) {
    return taken.stream()
        .filter(post -> post.data().getString("saleId").equals(sale.id()))
        .toList();
  }

  List<Long> seqsOf(SaleApi sale) {
    return takenOf(sale).stream().map(Post::seq).sorted().toList();
  }

  void awaitSeqs(SaleApi sale, Long... seqs) {
    Wait.untilAsserted(() -> assertThat(seqsOf(sale)).containsExactly(seqs));
  }

  /**
   * Waits for the sale's whole feed. Dropping ids that it has seen, as a shop does, it must have
   * each event once, and each purchase's in order.
   */
  void assertHasFeedOf(SaleApi sale) {
    List<JsonObject> feed = sale.events();
    feed.forEach(event -> event.put("saleId", sale.id()));
    Wait.until(
        "all " + feed.size() + " events are taken",
        () -> takenOf(sale).stream().map(Post::id).distinct().count() >= feed.size());
    Set<String> seen = new HashSet<>();
    List<Post> firsts = takenOf(sale).stream().filter(post -> seen.add(post.id())).toList();
    assertThat(firsts).hasSameSizeAs(feed);
    Map<String, Long> lastSeqs = new HashMap<>();
    for (Post post : firsts) {
      long seq = post.seq();
      assertThat(post.data()).isEqualTo(feed.get((int) seq - 1));
      assertThat(lastSeqs.getOrDefault(post.purchase("id"), 0L)).as(post.body).isLessThan(seq);
      lastSeqs.put(post.purchase("id"), seq);
    }
  }

  /** Drops its connections, as a crash would. */
  @Override
  public void close() {
    server.close().await();
  }
}
