package dev.stockade.webhook;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.SetAsideEvents;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Moves one sale's refused messages to Redis, and keeps later messages of their subjects from being
 * sent. Its steps run one at a time, so that no message slips past one that is on its way there.
 */
final class SetAsideWriter {
  // Three arguments each, and some hosted Redis take fewer than 4,000.
  private static final int MOST_SUBJECTS_IN_A_CALL = 500;

  private final Senders all;
  private final PendingMessages pending;
  private final Runnable onLeaseLost;
  private boolean anySetAside;
  private Future<?> lastStep = Future.succeededFuture();

  SetAsideWriter(Senders all, PendingMessages pending, boolean anySetAside, Runnable onLeaseLost) {
    this.all = all;
    this.pending = pending;
    this.anySetAside = anySetAside;
    this.onLeaseLost = onLeaseLost;
  }

  /** Adds a page's messages to the pending ones, except those that must wait in Redis. */
  Future<?> admit(List<Message> messages, Bookmark end) {
    return inTurn(
        () ->
            add(
                end,
                anySetAside ? bySubject(messages) : List.of(),
                waiting ->
                    pending.add(
                        messages.stream().filter(one -> !waiting.contains(one.subject)).toList(),
                        end)));
  }

  /** If this fails, the messages stay as they are for the next call. */
  Future<?> setRefusedAside() {
    return inTurn(
        () -> {
          List<SetAsideEvents.Addition> refused = pending.refused(MOST_SUBJECTS_IN_A_CALL);
          anySetAside |= !refused.isEmpty();
          return add(
              pending.readTo(),
              refused,
              stored -> refused.forEach(one -> settle(one.subject(), stored)));
        });
  }

  private void settle(String subject, Set<String> stored) {
    if (stored.contains(subject)) {
      pending.wasSetAside(subject);
      all.noteSetAside(pending.readTo().sale());
    } else {
      Runnable sendAgain = pending.keep(subject);
      all.vertx.setTimer(DeliveryQueue.LONGEST_BACKOFF_MILLIS, id -> sendAgain.run());
    }
  }

  private Future<?> add(
      Bookmark readTo, List<SetAsideEvents.Addition> additions, Consumer<Set<String>> then) {
    Future<Optional<Set<String>>> adding =
        additions.isEmpty() || pending.isDiscarded()
            ? Future.succeededFuture(Optional.of(Set.of()))
            : all.setAside.add(readTo, SaleSender.LEASE, additions);
    return adding.andThen(
        added -> {
          if (added.succeeded() && !pending.isDiscarded()) {
            added.result().ifPresentOrElse(then, onLeaseLost);
          }
        });
  }

  private Future<?> inTurn(Supplier<Future<?>> step) {
    lastStep = lastStep.transform(any -> step.get().mapEmpty());
    return lastStep;
  }

  private static List<SetAsideEvents.Addition> bySubject(List<Message> messages) {
    Map<String, List<Long>> seqs = new HashMap<>();
    messages.forEach(
        one -> seqs.computeIfAbsent(one.subject, any -> new ArrayList<>()).add(one.seq));
    return seqs.entrySet().stream()
        .map(entry -> new SetAsideEvents.Addition(entry.getKey(), null, entry.getValue()))
        .toList();
  }
}
