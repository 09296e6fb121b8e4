package dev.stockade.rush;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways in to one sale. Requests take them in turn, and are repeated until they are answered.
 */
public final class Doors {
  /** Well past the service's usual request timeout, so that it is the service that answers. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration AVOID_AFTER_FAILURE = Duration.ofSeconds(5);
  private static final long RETRY_MILLIS = 100;

  /**
   * Where the sale is.
   *
   * @param urls each may be a load balancer with many instances behind it
   * @param patience how long a request that gets neither a yes nor a no is sent again
   */
  public record Settings(
      List<String> urls, @Nullable String authorization, String sale, Duration patience) {}

  private static final class Door {
    final String url;
    Deadline avoidUntil = Deadline.in(Duration.ZERO);

    Door(String url) {
      this.url = url;
    }
  }

  private final Vertx vertx;
  private final Settings settings;
  private final HttpClient http;
  private final List<Door> doors;
  private int next;
  private long resent;
  private @Nullable String lastStraw;

  public Doors(Vertx vertx, Settings settings, int connections) {
    this.vertx = vertx;
    this.settings = settings;
    http = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(connections));
    doors = settings.urls.stream().map(Door::new).toList();
  }

  public long resent() {
    return resent;
  }

  /** What the last request to be given up had met, or null when each got a yes or a no. */
  public @Nullable String lastStraw() {
    return lastStraw;
  }

  /** Fails only when it has run out of patience. */
  Future<Reply> ask(Request request) {
    Promise<Reply> reply = Promise.promise();
    ask(request, Deadline.in(settings.patience), reply);
    return reply.future();
  }

  private void ask(Request request, Deadline patience, Promise<Reply> reply) {
    Door door = nextDoor();
    send(door.url, request)
        .onSuccess(reply::complete)
        .onFailure(
            cause -> {
              door.avoidUntil = Deadline.in(AVOID_AFTER_FAILURE);
              if (patience.remainingMillis() > 0) {
                resent++;
                vertx.setTimer(RETRY_MILLIS, id -> ask(request, patience, reply));
              } else {
                lastStraw = door.url + ": " + cause.getMessage();
                reply.fail(cause);
              }
            });
  }

  /** The next in turn that has not failed lately, or just the next when all of them have. */
  private Door nextDoor() {
    for (int skipped = 0; ; skipped++) {
      Door door = doors.get(next);
      next = (next + 1) % doors.size();
      if (door.avoidUntil.remainingMillis() <= 0 || skipped == doors.size()) {
        return door;
      }
    }
  }

  private Future<Reply> send(String url, Request request) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(request.method())
            .setAbsoluteURI(url + "/v1/sales/" + settings.sale + request.path())
            .setTimeout(SILENCE.toMillis())
            .putHeader("Content-Type", "application/json");
    if (settings.authorization != null) {
      options.putHeader("Authorization", settings.authorization);
    }
    if (request.key() != null) {
      options.putHeader("Idempotency-Key", request.key());
    }
    return http.request(options)
        .compose(
            opened ->
                request.method().equals(HttpMethod.GET)
                    ? opened.send()
                    : opened.send(request.body().toBuffer()))
        .compose(response -> response.body().compose(body -> read(url, response, body)));
  }

  private static Future<Reply> read(String url, HttpClientResponse response, Buffer body) {
    int status = response.statusCode();
    boolean isProblem = String.valueOf(response.getHeader("Content-Type")).contains("problem+json");
    String code = isProblem ? body.toJsonObject().getString("code", "") : "";
    if (status / 100 != 2 && (status >= 500 || code.isEmpty())) {
      return Future.failedFuture(new IOException((status + " " + code).strip()));
    }
    String instance = requireNonNullElse(response.getHeader("Stockade-Instance"), url);
    return Future.succeededFuture(new Reply(instance, code, body));
  }
}
