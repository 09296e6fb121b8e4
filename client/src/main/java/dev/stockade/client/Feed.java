package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A sale's events in order, each once, across retries and instances. For one thread.
 *
 * <p>{@link #hasNext} throws {@link StockadeException} if the sale is gone or was replaced, if the
 * thread is interrupted, or, unless it follows, if the service stays unavailable. It may be called
 * again afterwards, and goes on where it was.
 */
public final class Feed implements Iterator<Event> {
  private static final Duration WAIT = Duration.ofSeconds(25);
  private static final Duration FOLLOW_RETRY = Duration.ofDays(1);

  /**
   * A place in a feed. Store both parts with the work that the events caused, to resume there.
   *
   * @param saleCreatedAt tells the sale from a later one with the same id
   */
  public record Position(long seq, @Nullable Instant saleCreatedAt) {
    public static final Position START = new Position(0, null);
  }

  private final Transport transport;
  private final String path;
  private final boolean follows;
  private final Queue<Event> fetched = new ArrayDeque<>();
  private Position position;

  Feed(Transport transport, String path, Position after, boolean follows) {
    this.transport = transport;
    this.path = path;
    this.position = after;
    this.follows = follows;
  }

  /** The position of the event that {@link #next} last returned. */
  public Position position() {
    return position;
  }

  @Override
  public boolean hasNext() {
    while (fetched.isEmpty()) {
      Outcome<JsonNode> page = nextPage().send();
      if (follows
          && page instanceof Outcome.Unavailable
          && !Thread.currentThread().isInterrupted()) {
        continue;
      }
      accept(page.orElseThrow());
      if (!follows) {
        break;
      }
    }
    return !fetched.isEmpty();
  }

  @Override
  public Event next() {
    if (!hasNext()) {
      throw new NoSuchElementException("No event after " + position.seq());
    }
    Event event = fetched.remove();
    position = new Position(event.seq(), position.saleCreatedAt());
    return event;
  }

  private Call<JsonNode> nextPage() {
    Request request =
        Request.get(path)
            .query("after", position.seq())
            .query("saleCreatedAt", position.saleCreatedAt());
    if (!follows) {
      return new Call<>(transport, request, json -> json);
    }
    Request waiting = request.query("waitSeconds", WAIT.toSeconds()).waiting(WAIT);
    return new Call<>(transport, () -> waiting, json -> json, FOLLOW_RETRY);
  }

  private void accept(JsonNode page) {
    position = new Position(position.seq(), Json.read(page.path("saleCreatedAt"), Instant.class));
    fetched.addAll(Event.readAll(page));
  }
}
