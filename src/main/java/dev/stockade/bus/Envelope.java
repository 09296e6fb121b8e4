package dev.stockade.bus;

import io.vertx.core.Completable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One bus message: commands, with their way back to the sender's event loop. The bus's own replies
 * would cost a timer and an address each.
 */
final class Envelope {
  private final Context sender;
  private final List<Call<?>> calls = new ArrayList<>(1);
  private final AtomicInteger finished = new AtomicInteger();

  Envelope(Context sender) {
    this.sender = sender;
  }

  /** For the sender, before it sends the envelope. */
  <R> Future<R> add(Function<Dispatcher, Future<R>> work) {
    Call<R> call = new Call<>(work);
    calls.add(call);
    return call.reply.future();
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  /** For the receiver. The sender gets all the outcomes when the last command has finished. */
  void run(Dispatcher dispatcher) {
    for (Call<?> call : calls) {
      call.run(dispatcher);
    }
  }

  private final class Call<R> implements Completable<R> {
    private final Function<Dispatcher, Future<R>> work;
    private final Promise<R> reply = Promise.promise();
    private @Nullable R outcome;
    private @Nullable Throwable failure;

    Call(Function<Dispatcher, Future<R>> work) {
      this.work = work;
    }

    void run(Dispatcher dispatcher) {
      try {
        work.apply(dispatcher).onComplete(this);
      } catch (RuntimeException e) {
        // The bus would swallow it, and the request would hang.
        complete(null, e);
      }
    }

    @Override
    public void complete(@Nullable R outcome, @Nullable Throwable failure) {
      this.outcome = outcome;
      this.failure = failure;
      if (finished.incrementAndGet() == calls.size()) {
        sender.runOnContext(back -> calls.forEach(Call::answer));
      }
    }

    private void answer() {
      reply.complete(outcome, failure);
    }
  }
}
