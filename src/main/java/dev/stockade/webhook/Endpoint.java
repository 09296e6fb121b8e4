package dev.stockade.webhook;

import dev.stockade.follow.RetryLog;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Makes single attempts at posting a message. */
final class Endpoint {
  // Below Node's 5 s, so that a server seldom closes a connection just as it is used again.
  private static final int KEEP_ALIVE_SECONDS = 4;

  private final HttpClient client;
  private final EndpointUrl url;
  private final Signer signer;
  private final Duration timeout;

  Endpoint(Vertx vertx, WebhookSettings settings) {
    url = settings.url();
    signer = settings.signer();
    timeout = settings.timeout();
    client =
        vertx
            .httpClientBuilder()
            .with(
                new HttpClientOptions()
                    .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                    .setConnectTimeout((int) timeout.toMillis()))
            .with(new PoolOptions().setHttp1MaxSize(settings.concurrency()))
            // Its request fails too. Vert.x would log each one, and quote what the endpoint sent.
            .withConnectHandler(connection -> connection.exceptionHandler(seenByRequest -> {}))
            .build();
  }

  /** Empty if the endpoint took it. The future itself never fails. */
  Future<Optional<Failure>> post(Message message) {
    String timestamp = Long.toString(Instant.now().getEpochSecond());
    RequestOptions post =
        url.newPost()
            .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
            .putHeader(HttpHeaders.USER_AGENT, "Stockade")
            .putHeader("webhook-id", message.id)
            .putHeader("webhook-timestamp", timestamp)
            .putHeader("webhook-signature", signer.sign(message.id, timestamp, message.body));
    return client
        .request(post)
        .compose(request -> send(request, message))
        .otherwise(cause -> Optional.of(Failure.unanswered(describe(cause))));
  }

  // Not the client's own timeout, which counts only silence, and whose message quotes the path.
  private Future<Optional<Failure>> send(HttpClientRequest request, Message message) {
    Future<HttpClientResponse> head =
        request.exceptionHandler(seenBelow -> {}).send(Buffer.buffer(message.body));
    return head.compose(response -> response.exceptionHandler(seenBelow -> {}).end())
        .timeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .onFailure(cause -> request.connection().close())
        // The status decides, whatever becomes of the body, which is read only to be dropped.
        .transform(
            whole ->
                head.succeeded()
                    ? Future.succeededFuture(judge(head.result()))
                    : Future.failedFuture(whole.cause()));
  }

  private static Optional<Failure> judge(HttpClientResponse response) {
    int status = response.statusCode();
    return status / 100 == 2
        ? Optional.empty()
        : Optional.of(Failure.of(status, response.headers()));
  }

  private String describe(Throwable failure) {
    if (failure instanceof TimeoutException) {
      return "it did not answer within " + timeout.toSeconds() + " s";
    }
    // An answer that is not HTTP is quoted, and may be an echo of the request.
    if (failure instanceof IllegalArgumentException) {
      return "its answer is not HTTP";
    }
    Throwable reason = failure.getCause();
    return RetryLog.describe(failure instanceof SSLException && reason != null ? reason : failure);
  }
}
