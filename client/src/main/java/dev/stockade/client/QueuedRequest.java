package dev.stockade.client;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** An attempt in the {@link Batcher}'s queue. It is either sent or withdrawn, and never both. */
final class QueuedRequest {
  private static final Reply WITHDRAWN =
      new Reply.Failure(
          Reply.Kind.NOT_DONE, Problem.unanswered("The call ended before it was sent", null));

  final Request request;
  final CompletableFuture<Reply> reply = new CompletableFuture<>();
  private final BooleanSupplier abandoned;
  private final AtomicBoolean taken = new AtomicBoolean();
  private volatile boolean awaited;
  private volatile boolean interrupted;

  QueuedRequest(Request request, BooleanSupplier abandoned) {
    this.request = request;
    this.abandoned = abandoned;
  }

  /** Whether completing its reply only wakes a thread, and so runs none of the caller's code. */
  boolean isAwaited() {
    return awaited;
  }

  /** Takes it for sending, unless its caller has given up. */
  boolean take() {
    return isWanted() && taken.compareAndSet(false, true);
  }

  /** Whether its caller still waits. If not, it is answered as unsent, and must not be sent. */
  boolean isWanted() {
    if (interrupted || abandoned.getAsBoolean()) {
      reply.complete(WITHDRAWN);
      return false;
    }
    return true;
  }

  /** An interrupt that comes before it is taken withdraws it, and leaves the thread's flag set. */
  Reply await() throws InterruptedException {
    awaited = true;
    try {
      return reply.get();
    } catch (InterruptedException e) {
      interrupted = true;
      if (!taken.compareAndSet(false, true)) {
        throw e;
      }
      Thread.currentThread().interrupt();
      return WITHDRAWN;
    } catch (ExecutionException e) {
      throw new IllegalStateException("The request could not be sent", e.getCause());
    }
  }
}
