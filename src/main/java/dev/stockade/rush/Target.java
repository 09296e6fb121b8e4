package dev.stockade.rush;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One URL of a sale: an instance, or a load balancer with many behind it. */
final class Target {
  /** Well past the service's usual request timeout, so that it is the service that answers. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration AVOID_AFTER_FAILURE = Duration.ofSeconds(5);

  final String url;
  private final HttpClient http;
  private final SaleClient.Settings settings;
  private Deadline avoidUntil = Deadline.in(Duration.ZERO);

  Target(String url, HttpClient http, SaleClient.Settings settings) {
    this.url = url;
    this.http = http;
    this.settings = settings;
  }

  void failed() {
    avoidUntil = Deadline.in(AVOID_AFTER_FAILURE);
  }

  boolean hasFailedLately() {
    return avoidUntil.remainingMillis() > 0;
  }

  /** Answers a reply for each request. A lone one goes to its own route, and more go as a batch. */
  Future<List<Reply>> send(List<Request> requests) {
    if (requests.size() == 1) {
      Request lone = requests.get(0);
      return send(lone.method(), lone.path(), lone.key(), lone.body()).map(List::of);
    }
    JsonArray entries = new JsonArray(requests.stream().map(Request::asBatchEntry).toList());
    return send(HttpMethod.POST, "/batch", null, JsonObject.of("requests", entries))
        .map(whole -> whole.isYes() ? results(whole) : Collections.nCopies(requests.size(), whole));
  }

  /** The path is below the sale's. */
  Future<Reply> send(
      HttpMethod method, String path, @Nullable String key, @Nullable JsonObject body) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(method)
            .setAbsoluteURI(url + "/v1/sales/" + settings.sale() + path)
            .setTimeout(SILENCE.toMillis())
            .putHeader("Content-Type", "application/json");
    if (settings.authorization() != null) {
      options.putHeader("Authorization", settings.authorization());
    }
    if (key != null) {
      options.putHeader("Idempotency-Key", key);
    }
    return http.request(options)
        .compose(opened -> body == null ? opened.send() : opened.send(body.toBuffer()))
        .compose(response -> response.body().map(bytes -> read(response, bytes)));
  }

  private Reply read(HttpClientResponse response, Buffer body) {
    boolean isJson = String.valueOf(response.getHeader("Content-Type")).contains("json");
    return new Reply(
        requireNonNullElse(response.getHeader("Stockade-Instance"), url),
        response.statusCode(),
        isJson ? body.toJsonObject() : JsonObject.of());
  }

  private static List<Reply> results(Reply batch) {
    JsonArray results = batch.body().getJsonArray("results");
    return IntStream.range(0, results.size())
        .mapToObj(results::getJsonObject)
        .map(
            each ->
                new Reply(batch.instance(), each.getInteger("status"), each.getJsonObject("body")))
        .toList();
  }
}
