package dev.stockade.client;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes single attempts, each at the endpoint most likely to answer. */
final class Transport {
  private final HttpClient http;
  private final Endpoints endpoints;
  private final @Nullable String key;
  private final Duration attemptTimeout;
  private final Duration retryFor;

  Transport(
      HttpClient http,
      Endpoints endpoints,
      @Nullable String key,
      Duration attemptTimeout,
      Duration retryFor) {
    this.http = http;
    this.endpoints = endpoints;
    this.key = key;
    this.attemptTimeout = attemptTimeout;
    this.retryFor = retryFor;
  }

  Endpoints endpoints() {
    return endpoints;
  }

  Duration retryFor() {
    return retryFor;
  }

  /** The same transport, giving up on an attempt after this long at the latest. */
  Transport impatient(Duration longest) {
    Duration timeout = Collections.min(List.of(longest, attemptTimeout));
    return new Transport(http, endpoints, key, timeout, retryFor);
  }

  // Not built on exchangeAsync: with two cores or fewer, the JDK starts a thread for each of those.
  Reply exchange(Request request) throws InterruptedException {
    Endpoints.Endpoint endpoint = endpoints.pick();
    try {
      return note(endpoint, Reply.of(http.send(toHttp(endpoint, request), head -> body())));
    } catch (IOException e) {
      return note(endpoint, Reply.of(endpoint, e));
    }
  }

  CompletableFuture<Reply> exchangeAsync(Request request) {
    Endpoints.Endpoint endpoint = endpoints.pick();
    HttpRequest message = toHttp(endpoint, request);
    // Connecting looks up the host's name, which must not hold up the caller.
    return CompletableFuture.completedFuture(message)
        .thenComposeAsync(built -> http.sendAsync(built, head -> body()), Background::run)
        .thenApply(Reply::of)
        .exceptionally(
            wrapped -> Reply.of(endpoint, Objects.requireNonNullElse(wrapped.getCause(), wrapped)))
        .thenApply(reply -> note(endpoint, reply));
  }

  private TimedBody body() {
    return new TimedBody(attemptTimeout);
  }

  private static Reply note(Endpoints.Endpoint endpoint, Reply reply) {
    if (reply instanceof Reply.Failure failure
        && (failure.kind() == Reply.Kind.NOT_DONE || failure.kind() == Reply.Kind.MAYBE_DONE)) {
      endpoint.failed();
    }
    return reply;
  }

  private HttpRequest toHttp(Endpoints.Endpoint endpoint, Request request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(endpoint.url() + request.target()))
            .timeout(attemptTimeout.plus(request.serverWait()));
    if (key != null) {
      builder.header("Authorization", "Bearer " + key);
    }
    if (request.idempotencyKey() != null) {
      builder.header("Idempotency-Key", request.idempotencyKey());
    }
    if (request.body() == null) {
      return builder.method(request.method(), HttpRequest.BodyPublishers.noBody()).build();
    }
    return builder
        .header("Content-Type", "application/json")
        .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()))
        .build();
  }
}
