package dev.stockade.client;

import dev.stockade.client.Endpoints.Endpoint;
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

/** Sends one HTTP request, once. A failure comes back as a {@link Reply} too. */
final class HttpSender {
  private final HttpClient http;
  private final @Nullable String key;
  private final Duration timeout;

  HttpSender(HttpClient http, @Nullable String key, Duration timeout) {
    this.http = http;
    this.key = key;
    this.timeout = timeout;
  }

  /** The same sender, giving up on a request after this long at the latest. */
  HttpSender impatient(Duration longest) {
    return new HttpSender(http, key, Collections.min(List.of(longest, timeout)));
  }

  // Not built on sendAsync: with two cores or fewer, the JDK starts a thread for each of those.
  Reply send(Endpoint endpoint, Request request) throws InterruptedException {
    try {
      return endpoint.note(
          Reply.of(http.send(toHttp(endpoint, request), head -> new TimedBody(timeout))));
    } catch (IOException e) {
      return endpoint.note(Reply.of(endpoint, e));
    }
  }

  /** As {@link #send}, for a thread that has nobody to throw to. */
  Reply sendInBackground(Endpoint endpoint, Request request) {
    try {
      return send(endpoint, request);
    } catch (InterruptedException | RuntimeException e) {
      return endpoint.note(Reply.of(endpoint, e));
    }
  }

  /** Never throws, and never completes exceptionally. */
  CompletableFuture<Reply> sendAsync(Endpoint endpoint, Request request) {
    // Connecting looks up the host's name, which must not hold up the caller.
    return CompletableFuture.completedFuture(request)
        .thenComposeAsync(
            sent -> http.sendAsync(toHttp(endpoint, sent), head -> new TimedBody(timeout)),
            Background::run)
        .thenApply(Reply::of)
        .exceptionally(
            wrapped -> Reply.of(endpoint, Objects.requireNonNullElse(wrapped.getCause(), wrapped)))
        .thenApply(endpoint::note);
  }

  private HttpRequest toHttp(Endpoint endpoint, Request request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(endpoint.url() + request.target()))
            .timeout(timeout.plus(request.serverWait()));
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
