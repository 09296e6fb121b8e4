package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** The service's routes for one lock. */
final class LockCalls {
  /** Below the idle timeout of common proxies. A longer wait is several of these. */
  private static final long LONGEST_WAIT = SECONDS.toNanos(50);

  record Grant(long fence, long validMillis) {}

  private final Transport transport;
  private final String name;
  private final String path;
  private final Duration ttl;

  LockCalls(Transport transport, String name, Duration ttl) {
    if (ttl.compareTo(Duration.ofMillis(100)) < 0 || ttl.compareTo(Duration.ofHours(1)) > 0) {
      throw new IllegalArgumentException("A lock's ttl must be 100 ms to 1 hour, not " + ttl);
    }
    this.transport = transport;
    this.name = name;
    this.path = "/v1/locks/" + Request.segment(name);
    this.ttl = ttl;
  }

  String name() {
    return name;
  }

  long ttlNanos() {
    return ttl.toNanos();
  }

  /** Waits and retries for up to this long, but no longer than one request may. */
  Call<Grant> acquire(String token, long waitNanos) {
    long wait = Math.min(waitNanos, LONGEST_WAIT);
    long deadline = System.nanoTime() + wait;
    Supplier<Request> request =
        () -> {
          long left = Math.max(0, deadline - System.nanoTime());
          long millis = NANOSECONDS.toMillis(left + MILLISECONDS.toNanos(1) - 1);
          return post("acquire", lease(token).put("waitMillis", millis))
              .waiting(Duration.ofMillis(millis));
        };
    return new Call<>(
        transport, request, json -> Json.read(json, Grant.class), Duration.ofNanos(wait));
  }

  Call<Grant> renew(String token, long retryNanos) {
    Request request = post("renew", lease(token));
    // A frozen instance must leave time to ask another before the lease ends.
    Transport impatient = transport.impatient(ttl.dividedBy(3));
    return new Call<>(
        impatient,
        () -> request,
        json -> Json.read(json, Grant.class),
        Duration.ofNanos(retryNanos));
  }

  /** Retries for no longer than the lock would take to expire. */
  Call<Boolean> release(String token) {
    Request request = post("release", Json.object().put("token", token));
    Duration retryFor = Collections.min(List.of(ttl, transport.retryFor()));
    return new Call<>(
        transport, () -> request, json -> json.path("released").asBoolean(), retryFor);
  }

  /** Gives up whatever this token may hold, without waiting. Failing that, it expires. */
  void abandon(String token) {
    var unused = release(token).sendAsync();
  }

  private ObjectNode lease(String token) {
    return Json.object().put("token", token).put("ttlMillis", ttl.toMillis());
  }

  private Request post(String action, ObjectNode body) {
    return Request.write("POST", path + "/" + action, body);
  }
}
