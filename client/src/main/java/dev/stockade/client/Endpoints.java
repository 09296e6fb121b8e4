package dev.stockade.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A client's URLs, taken in turn. One that has just failed is passed over for a while. */
final class Endpoints {
  private static final long AVOID_NANOS = SECONDS.toNanos(10);

  private final List<Endpoint> all;
  private final AtomicInteger turn = new AtomicInteger();

  Endpoints(List<String> urls) {
    if (urls.isEmpty()) {
      throw new IllegalArgumentException("Give at least one URL, such as http://127.0.0.1:8080");
    }
    all = urls.stream().map(Endpoint::new).toList();
  }

  int size() {
    return all.size();
  }

  /** The next that has not failed lately, or else the one that failed longest ago. */
  Endpoint pick() {
    int first = Math.floorMod(turn.getAndIncrement(), all.size());
    long now = System.nanoTime();
    Endpoint best = all.get(first);
    for (int i = 1; i < all.size(); i++) {
      Endpoint other = all.get((first + i) % all.size());
      if (other.avoidedFor(now) < best.avoidedFor(now)) {
        best = other;
      }
    }
    return best;
  }

  static final class Endpoint {
    private final String url;
    private volatile long avoidUntil = System.nanoTime();

    private Endpoint(String url) {
      if (!url.matches("(?i)https?://[^/?#@]+(/[^?#]*)?") || URI.create(url).getHost() == null) {
        // The URL is left out, since it may hold a password.
        throw new IllegalArgumentException(
            "A URL must look like http://host:8080 or https://host/prefix, without user or query");
      }
      this.url = url.replaceFirst("/+$", "");
    }

    String url() {
      return url;
    }

    /** Returns the reply. If it shows that this endpoint could not serve, others are preferred. */
    Reply note(Reply reply) {
      if (reply instanceof Reply.Failure && !reply.isTurnedDown()) {
        avoidUntil = System.nanoTime() + AVOID_NANOS;
      }
      return reply;
    }

    private long avoidedFor(long now) {
      return Math.max(0, avoidUntil - now);
    }
  }
}
