package dev.stockade.bus;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import io.vertx.core.Completable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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
  <R> Future<Outcome<R>> add(Command<R> command, Deadline deadline) {
    Call<R> call = new Call<>(command, deadline);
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

  private final class Call<R> implements Completable<Outcome<R>> {
    private final Command<R> command;
    private final Deadline deadline;
    private final Promise<Outcome<R>> reply = Promise.promise();
    private @Nullable Outcome<R> outcome;
    private @Nullable Throwable failure;

    Call(Command<R> command, Deadline deadline) {
      this.command = command;
      this.deadline = deadline;
    }

    void run(Dispatcher dispatcher) {
      try {
        dispatcher.execute(command, deadline).onComplete(this);
      } catch (RuntimeException e) {
        // The bus would swallow it, and the request would hang.
        complete(null, e);
      }
    }

    @Override
    public void complete(@Nullable Outcome<R> outcome, @Nullable Throwable failure) {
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
