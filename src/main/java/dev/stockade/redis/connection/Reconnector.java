package dev.stockade.redis.connection;

import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps something connected, with back-off between tries, and logs each trouble once. */
public final class Reconnector<T> {
  private static final Logger log = LoggerFactory.getLogger(Reconnector.class);
  private static final long FIRST_PAUSE_MILLIS = 50;
  // Short, because selling must resume soon after a server is back.
  private static final long LONGEST_PAUSE_MILLIS = 500;
  private static final int MOST_REASONS = 10;

  private final String name;
  private final Supplier<Future<T>> dial;
  private final Function<T, Future<String>> closed;
  private final BiConsumer<T, String> hangUp;
  private final Set<String> reasonsOfOutage = new HashSet<>();
  private @Nullable T current;
  private String trouble = "";
  private boolean retired;
  private boolean dialling;
  private long pauseMillis = FIRST_PAUSE_MILLIS;
  private long nextTry = System.nanoTime();

  public Reconnector(
      String name,
      Supplier<Future<T>> dial,
      Function<T, Future<String>> closed,
      BiConsumer<T, String> hangUp) {
    this.hangUp = hangUp;
    this.name = name;
    this.dial = dial;
    this.closed = closed;
  }

  /** What is connected now. If nothing is, this starts a try when one is due. */
  public @Nullable T get() {
    if (current == null && !dialling && !retired && System.nanoTime() - nextTry >= 0) {
      dialling = true;
      dial.get().onComplete(this::connected, cause -> failed(Connection.describe(cause)));
    }
    return current;
  }

  /** Why the last try failed. Empty while it is connected, and before the first has ended. */
  public String trouble() {
    return trouble;
  }

  public void close() {
    retired = true;
    if (current != null) {
      hangUp.accept(current, "it is no longer needed");
    }
  }

  private void connected(T connection) {
    dialling = false;
    current = connection;
    trouble = "";
    pauseMillis = FIRST_PAUSE_MILLIS;
    if (!reasonsOfOutage.isEmpty()) {
      log.info("{} is back", name);
      reasonsOfOutage.clear();
    }
    closed.apply(connection).onSuccess(this::failed);
    if (retired) {
      close();
    }
  }

  private void failed(String reason) {
    dialling = false;
    current = null;
    trouble = reason;
    long jittered = ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis + 1);
    nextTry = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(jittered);
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    if (reasonsOfOutage.size() < MOST_REASONS && reasonsOfOutage.add(reason) && !retired) {
      log.warn("{} is unavailable: {}", name, reason);
    }
  }
}
