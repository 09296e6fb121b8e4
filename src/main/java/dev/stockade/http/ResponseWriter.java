package dev.stockade.http;

import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.load.Backpressure;
import dev.stockade.http.route.Reply;
import dev.stockade.http.socket.Sockets;
import io.netty.handler.codec.DateFormatter;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one event loop's replies, with the headers that all of them have. */
final class ResponseWriter {
  private static final Logger log = LoggerFactory.getLogger(ResponseWriter.class);
  private static final CharSequence INSTANCE = HttpHeaders.createOptimized("Stockade-Instance");

  private final HttpShared shared;
  private final Backpressure backpressure;
  private final Audience audience;
  private @Nullable CharSequence instanceName;
  private CharSequence date = "";
  private long secondOfDate = -1;

  ResponseWriter(HttpShared shared, Backpressure backpressure, Audience audience) {
    this.audience = audience;
    this.shared = shared;
    this.backpressure = backpressure;
  }

  /** Answers the instance's name. */
  CharSequence listeningOn(int apiPort) {
    instanceName = HttpHeaders.createOptimized(shared.hostName() + ":" + apiPort);
    return instanceName;
  }

  /** Sends a small reply in one write. */
  void send(HttpServerRequest request, Reply reply) {
    try {
      HttpServerResponse response = putHead(request, reply);
      if (request.method().equals(HttpMethod.HEAD)) {
        response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(reply.body().length()));
      }
      response.end(reply.body()).onFailure(cause -> giveUp(request, cause));
    } catch (RuntimeException e) {
      giveUp(request, e);
    }
  }

  /** Answers the reply's status once it has left, or else the problem that broke it off. */
  Future<Reply> sendLarge(HttpServerRequest request, Reply reply) {
    putHead(request, reply);
    return backpressure.send(request, reply);
  }

  /** The client must not be left waiting for the rest of an answer that will never come. */
  private static void giveUp(HttpServerRequest request, Throwable cause) {
    OutOfMemory.exitIfItCaused(cause);
    log.debug("An answer could not be sent: {}", cause.toString());
    Sockets.abort(request.connection());
  }

  private HttpServerResponse putHead(HttpServerRequest request, Reply reply) {
    HttpServerResponse response = request.response().putHeader(HttpHeaders.DATE, date());
    if (audience == Audience.SHOP) {
      // A request can come before the news that the API's port is bound, but only to that port.
      response.putHeader(
          INSTANCE,
          instanceName != null ? instanceName : listeningOn(request.localAddress().port()));
    }
    if (shared.health().isStopping()) {
      // The client moves on between requests, and so never sends one into a closing connection.
      response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    }
    return reply.putHead(response);
  }

  private CharSequence date() {
    long second = System.currentTimeMillis() / 1_000;
    if (second != secondOfDate) {
      secondOfDate = second;
      date =
          HttpHeaders.createOptimized(
              DateFormatter.format(Date.from(Instant.ofEpochSecond(second))));
    }
    return date;
  }
}
