package dev.stockade.webhook;

import dev.stockade.inventory.Event;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.Erasures;
import dev.stockade.store.feed.FeedReader;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Keeps erased text from being posted. A message can wait in memory for hours, so before each
 * attempt this asks Redis whether its purchase was erased, and if so builds it from the feed again.
 * A sale has one such call under way, and the messages that come due meanwhile share the next.
 */
final class MessageRefresher {
  private record Check(String purchase, Promise<Boolean> unchanged) {}

  private final StoreContext store;
  private final Erasures erasures;
  private final FeedReader feed;
  // A sale is here while it has a call under way or about to start.
  private final Map<String, Queue<Check>> waiting = new HashMap<>();

  MessageRefresher(StoreContext store, FeedReader feed) {
    this.store = store;
    this.feed = feed;
    erasures = new Erasures(store);
  }

  /**
   * The message as it may be posted now. Empty if Redis lost its event, and another has its seq.
   * Fails if Redis cannot tell.
   */
  Future<Optional<Message>> refresh(Message message) {
    if (!message.hasPersonalText) {
      return Future.succeededFuture(Optional.of(message));
    }
    return isUnchanged(message)
        .compose(
            unchanged ->
                unchanged ? Future.succeededFuture(Optional.of(message)) : rebuild(message));
  }

  /** Builds the message of one event from the feed. Empty if the feed does not have it. */
  Future<Optional<Message>> read(String sale, Instant saleCreatedAt, long seq) {
    return feed.read(sale, saleCreatedAt, seq - 1, 1, store.redis().newDeadline())
        .map(
            read ->
                read.match(
                    page -> page.events().stream().findFirst(), gone -> Optional.<Event>empty()))
        .map(found -> found.map(event -> new Message(sale, saleCreatedAt, event)));
  }

  private Future<Optional<Message>> rebuild(Message old) {
    return read(old.sale, old.saleCreatedAt, old.seq)
        .compose(
            found ->
                found.isEmpty()
                    ? Future.failedFuture("the feed no longer has " + old)
                    : Future.succeededFuture(found.filter(fresh -> fresh.id.equals(old.id))));
  }

  private Future<Boolean> isUnchanged(Message message) {
    Queue<Check> checks = waiting.get(message.sale);
    if (checks == null) {
      Queue<Check> first = new ArrayDeque<>();
      waiting.put(message.sale, first);
      store.vertx().runOnContext(afterThisTurn -> ask(message.sale, first));
      checks = first;
    }
    Check check = new Check(message.subject, Promise.promise());
    checks.add(check);
    return check.unchanged.future();
  }

  private void ask(String sale, Queue<Check> checks) {
    if (checks.isEmpty()) {
      waiting.remove(sale);
      return;
    }
    List<Check> asked =
        Stream.generate(checks::remove)
            .limit(Math.min(checks.size(), Erasures.MOST_PURCHASES))
            .toList();
    erasures
        .notErased(sale, asked.stream().map(Check::purchase).toList())
        .onComplete(
            answer -> {
              asked.forEach(
                  check -> check.unchanged.handle(answer.map(ids -> ids.contains(check.purchase))));
              ask(sale, checks);
            });
  }
}
