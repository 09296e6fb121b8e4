package dev.stockade.testkit;

import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/**
 * Calls one instance over real HTTP. In JSON given as text, single quotes stand for double ones. A
 * call fails if openapi.yaml does not describe its response.
 */
public final class Api {
  private static final OpenApi DESCRIPTION = OpenApi.DESCRIPTION;
  private static final HttpClient CLIENT =
      Loopback.VERTX
          .httpClientBuilder()
          .with(new HttpClientOptions().setKeepAliveTimeout(5))
          .with(new PoolOptions().setHttp1MaxSize(500))
          // Or else Vert.x logs an error for each connection to an instance that a test kills.
          .withConnectHandler(connection -> connection.exceptionHandler(reset -> {}))
          .build();

  private final int port;
  private final Map<String, String> headers;
  private final boolean described;

  public Api(int port) {
    this(port, Map.of(), true);
  }

  private Api(int port, Map<String, String> headers, boolean described) {
    this.port = port;
    this.headers = headers;
    this.described = described;
  }

  public int port() {
    return port;
  }

  public String url() {
    return "http://" + Loopback.HOST + ":" + port;
  }

  public Api withHeader(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new Api(port, more, described);
  }

  /** For another release, which today's openapi.yaml does not describe. */
  Api undescribed() {
    return new Api(port, headers, false);
  }

  public Api withKey(String key) {
    return withHeader("Authorization", "Bearer " + key);
  }

  public Api withIdempotencyKey(String key) {
    return withHeader("Idempotency-Key", key);
  }

  /** Sends without waiting. The body is null, text, a JsonObject, or a Buffer of exact bytes. */
  public Future<Answer> send(HttpMethod method, String uri, Object body) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(method)
            .setHost(Loopback.HOST)
            .setPort(port)
            .setURI(uri)
            .setIdleTimeout(90_000);
    headers.forEach(options::putHeader);
    Promise<Answer> answer = Promise.promise();
    // Handlers must be attached on the event loop, or a quick response is missed.
    Loopback.VERTX.runOnContext(
        start ->
            CLIENT
                .request(options)
                .compose(request -> exchange(request, body))
                .map(received -> described ? checked(method, uri, received) : received)
                .onComplete(answer));
    return answer.future();
  }

  public Answer get(String uri) {
    return send(HttpMethod.GET, uri, null).await();
  }

  public Answer put(String uri, Object body) {
    return send(HttpMethod.PUT, uri, body).await();
  }

  public Answer post(String uri, Object body) {
    return send(HttpMethod.POST, uri, body).await();
  }

  public Answer patch(String uri, Object body) {
    return send(HttpMethod.PATCH, uri, body).await();
  }

  public Answer delete(String uri) {
    return send(HttpMethod.DELETE, uri, null).await();
  }

  /** Creates a sale under a new name. */
  public SaleApi newSale(Object definition) {
    SaleApi sale = sale("sale-" + Ids.random());
    put(sale.path(), definition).expect("201");
    return sale;
  }

  public SaleApi sale(String id) {
    return new SaleApi(this, id);
  }

  public void awaitReady() {
    Wait.until("the instance is ready", () -> get("/readyz").status() == 200);
  }

  private static Future<Answer> exchange(HttpClientRequest request, Object body) {
    return (body == null ? request.send() : request.send(bytesOf(body)))
        .compose(
            response ->
                response
                    .body()
                    .map(
                        bytes ->
                            new Answer(
                                response.statusCode(), response.headers(), bytes.toString())));
  }

  // A proxy's own answers name no instance, and an answer to HEAD has no body to judge.
  private static Answer checked(HttpMethod method, String uri, Answer answer) {
    if (answer.headers().contains("Stockade-Instance") && !method.equals(HttpMethod.HEAD)) {
      DESCRIPTION.check(method, uri, answer);
    }
    return answer;
  }

  private static Buffer bytesOf(Object body) {
    if (body instanceof Buffer bytes) {
      return bytes;
    }
    return body instanceof JsonObject json
        ? json.toBuffer()
        : Buffer.buffer(body.toString().replace('\'', '"'));
  }
}
