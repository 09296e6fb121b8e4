package dev.stockade.webhook;

import dev.stockade.store.feed.SetAsideEvents;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One pass over a sale's set-aside events that are due. Each is built from the feed again. */
final class SetAsideRetry {
  private final Senders all;
  private final BooleanSupplier wanted;

  SetAsideRetry(Senders all, BooleanSupplier wanted) {
    this.all = all;
    this.wanted = wanted;
  }

  Future<?> run(String sale) {
    return all.setAside.visitDue(
        sale,
        entry -> {
          Promise<Void> done = Promise.promise();
          sendFrom(entry, entry.seq(), done);
          return done.future();
        });
  }

  /** Sends a subject's events in order, until one fails. */
  private void sendFrom(SetAsideEvents.Entry entry, long seq, Promise<Void> done) {
    all.messages
        .read(entry.sale(), entry.saleCreatedAt(), seq)
        .compose(
            message -> message.map(found -> send(entry, found)).orElseGet(SetAsideRetry::noNext))
        .onComplete(
            next -> next.ifPresentOrElse(waited -> sendFrom(entry, waited, done), done::complete),
            done::fail);
  }

  /** Answers the seq to send next, if any. */
  private Future<Optional<Long>> send(SetAsideEvents.Entry entry, Message message) {
    return all.deliveries
        .deliverOnce(message, wanted)
        .compose(
            failure ->
                failure.isEmpty()
                    ? all.setAside.remove(entry, message.seq)
                    : all.setAside
                        .postpone(entry, message.seq, failure.get().statusWord())
                        .compose(postponed -> noNext()));
  }

  private static Future<Optional<Long>> noNext() {
    return Future.succeededFuture(Optional.empty());
  }
}
