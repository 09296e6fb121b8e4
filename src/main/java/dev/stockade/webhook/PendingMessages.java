package dev.stockade.webhook;

import static java.util.Objects.requireNonNull;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.SetAsideEvents;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * The messages of one sale that were read, and are neither delivered nor set aside yet. Those of
 * one subject are sent one at a time, and different subjects pass each other.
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

  private record Pending(Message message, Page page) {}

  private final DeliveryQueue deliveries;
  private final LongConsumer onBytesChanged;
  private final Map<String, Queue<Pending>> bySubject = new HashMap<>();
  // Subjects whose first message keeps being refused. Nothing of theirs is being sent.
  private final Map<String, Failure> refused = new LinkedHashMap<>();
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

  /** Every message up to here is delivered or set aside. It moves a page at a time. */
  Bookmark deliveredTo() {
    return unfinished.isEmpty() ? readTo : unfinished.firstEntry().getValue().start;
  }

  boolean isDiscarded() {
    return discarded;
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
      Queue<Pending> queue =
          bySubject.computeIfAbsent(message.subject, subject -> new ArrayDeque<>(2));
      queue.add(new Pending(message, page));
      if (queue.size() == 1) {
        sendFirst(queue);
      }
    }
  }

  /** Posts nothing more, and stays where it is. */
  void discard() {
    discarded = true;
    bySubject.values().forEach(Queue::clear);
    bySubject.clear();
    refused.clear();
    changeBytes(-bytes);
  }

  /** Up to this many subjects that should be set aside, each with all its messages. */
  List<SetAsideEvents.Addition> refused(int most) {
    return refused.entrySet().stream()
        .limit(most)
        .map(
            entry ->
                new SetAsideEvents.Addition(
                    entry.getKey(),
                    entry.getValue().statusWord(),
                    queueOf(entry.getKey()).stream().map(one -> one.message.seq).toList()))
        .toList();
  }

  /** Lets go of a refused subject, which Redis now has. */
  void wasSetAside(String subject) {
    refused.remove(subject);
    requireNonNull(bySubject.remove(subject)).forEach(this::finish);
  }

  /** Keeps a refused subject that Redis has no room for. Answers a way to send it again. */
  Runnable keep(String subject) {
    refused.remove(subject);
    Queue<Pending> queue = queueOf(subject);
    return () -> {
      if (!discarded) {
        sendFirst(queue);
      }
    };
  }

  private Queue<Pending> queueOf(String subject) {
    return requireNonNull(bySubject.get(subject));
  }

  private void sendFirst(Queue<Pending> queue) {
    Message first = queue.element().message;
    deliveries
        .deliver(first, () -> !discarded)
        .onSuccess(
            failure -> {
              if (!discarded) {
                failure.ifPresentOrElse(
                    last -> refused.put(first.subject, last), () -> removeFirst(queue));
              }
            });
  }

  private void removeFirst(Queue<Pending> queue) {
    Pending taken = queue.remove();
    if (queue.isEmpty()) {
      bySubject.remove(taken.message.subject);
    } else {
      sendFirst(queue);
    }
    finish(taken);
  }

  private void finish(Pending one) {
    if (--one.page.undelivered == 0) {
      unfinished.remove(one.page.start.seq());
    }
    changeBytes(-one.message.bytesHeld());
  }

  private void changeBytes(long change) {
    bytes += change;
    onBytesChanged.accept(change);
  }
}
