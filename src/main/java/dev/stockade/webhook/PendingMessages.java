package dev.stockade.webhook;

import dev.stockade.store.feed.Bookmark;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * The messages of one sale that were read and are not yet delivered. Those of one subject go to the
 * deliveries one at a time, and different subjects pass each other.
 */
final class PendingMessages {
  /** A stretch of the feed that still has messages to deliver. */
  private static final class Page {
    final Bookmark start;
    int undelivered;

    Page(Bookmark start, int undelivered) {
      this.start = start;
      this.undelivered = undelivered;
    }
  }

  private record Letter(Message message, Page page) {}

  private final DeliveryQueue deliveries;
  private final LongConsumer onBytesChanged;
  private final Map<String, Queue<Letter>> bySubject = new HashMap<>();
  private final NavigableMap<Long, Page> unfinished = new TreeMap<>();
  private Bookmark readTo;
  private long bytes;
  private boolean discarded;

  PendingMessages(Bookmark start, DeliveryQueue deliveries, LongConsumer onBytesChanged) {
    this.deliveries = deliveries;
    this.onBytesChanged = onBytesChanged;
    readTo = start;
  }

  Bookmark readTo() {
    return readTo;
  }

  /** Every message up to here has been delivered. It moves a page at a time. */
  Bookmark deliveredTo() {
    return unfinished.isEmpty() ? readTo : unfinished.firstEntry().getValue().start;
  }

  long bytes() {
    return bytes;
  }

  /** Takes the messages, if any, of the events from {@link #readTo} to a later bookmark. */
  void add(List<Message> messages, Bookmark end) {
    Page page = new Page(readTo, messages.size());
    readTo = end;
    if (messages.isEmpty()) {
      return;
    }
    unfinished.put(page.start.seq(), page);
    changeBytes(messages.stream().mapToLong(Message::bytesHeld).sum());
    for (Message message : messages) {
      Queue<Letter> letters =
          bySubject.computeIfAbsent(message.subject, subject -> new ArrayDeque<>(2));
      letters.add(new Letter(message, page));
      if (letters.size() == 1) {
        sendFirst(letters);
      }
    }
  }

  /** Posts nothing more, and stays where it is. */
  void discard() {
    discarded = true;
    bySubject.values().forEach(Queue::clear);
    bySubject.clear();
    changeBytes(-bytes);
  }

  private void sendFirst(Queue<Letter> letters) {
    deliveries.deliver(letters.element().message, () -> !discarded, () -> removeFirst(letters));
  }

  private void removeFirst(Queue<Letter> letters) {
    if (discarded) {
      return;
    }
    Letter taken = letters.remove();
    if (--taken.page.undelivered == 0) {
      unfinished.remove(taken.page.start.seq());
    }
    if (letters.isEmpty()) {
      bySubject.remove(taken.message.subject);
    } else {
      sendFirst(letters);
    }
    changeBytes(-taken.message.bytesHeld());
  }

  private void changeBytes(long change) {
    bytes += change;
    onBytesChanged.accept(change);
  }
}
