package dev.stockade.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One operation, ready to send. It keeps its idempotency key, so sending it again, as after an
 * {@link Outcome.Unknown}, never does it twice.
 */
public final class Call<T> {
  private final Transport transport;
  private final Supplier<Request> request;
  private final Function<JsonNode, T> decoder;
  private final Duration retryFor;
  private final Doubt doubt = new Doubt();

  /** What a preparing read led to. It is made once, so that every sending means the same. */
  private final AtomicReference<@Nullable Request> prepared = new AtomicReference<>();

  Call(Transport transport, Request request, Function<JsonNode, T> decoder) {
    this(transport, () -> request, decoder, transport.retryFor());
  }

  Call(
      Transport transport,
      Supplier<Request> request,
      Function<JsonNode, T> decoder,
      Duration retryFor) {
    this.transport = transport;
    this.request = request;
    this.decoder = decoder;
    this.retryFor = retryFor;
  }

  /** The key that it is sent with, if repeating it would otherwise do it again. */
  public Optional<String> idempotencyKey() {
    return Optional.ofNullable(current().idempotencyKey());
  }

  /**
   * Sends it and waits for the outcome. An interrupt ends the wait with an unknown or unavailable
   * outcome, and leaves the thread's flag set.
   *
   * @throws StockadeException if the request is invalid, or the key is not accepted
   */
  @CheckReturnValue
  public Outcome<T> send() {
    Attempts<T> attempts = begin();
    try {
      while (true) {
        Request next = current();
        Optional<Outcome<T>> outcome = judge(attempts, next, exchange(next));
        if (outcome.isPresent()) {
          return outcome.get();
        }
        NANOSECONDS.sleep(attempts.pauseNanos());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return attempts.unsettled(interrupted(e));
    }
  }

  /**
   * As {@link #send}, holding no thread. Cancelling the future, or letting it time out, stops what
   * has not been sent yet, and undoes nothing.
   */
  @CheckReturnValue
  public CompletableFuture<Outcome<T>> sendAsync() {
    CompletableFuture<Outcome<T>> result = new CompletableFuture<>();
    attempt(begin(), result);
    return result;
  }

  boolean wasInDoubt() {
    return doubt.isOpen();
  }

  private Reply exchange(Request next) throws InterruptedException {
    doubt.began(next);
    try {
      Reply reply = transport.exchange(next);
      doubt.ended(next, reply);
      return reply;
    } catch (InterruptedException e) {
      doubt.ended(next, new Reply.Failure(Reply.Kind.MAYBE_DONE, interrupted(e)));
      throw e;
    }
  }

  private static Problem interrupted(InterruptedException cause) {
    return Problem.unanswered("The calling thread was interrupted", cause);
  }

  private Request current() {
    return Objects.requireNonNullElseGet(prepared.get(), request);
  }

  private Optional<Outcome<T>> judge(Attempts<T> attempts, Request sent, Reply reply) {
    if (sent.followUp() != null && reply instanceof Reply.Success success) {
      prepared.compareAndSet(null, sent.followUp().apply(success.body()));
      return Optional.empty();
    }
    return attempts.judge(sent, reply);
  }

  private Attempts<T> begin() {
    return new Attempts<>(decoder, doubt, retryFor, transport.endpoints().size());
  }

  private void attempt(Attempts<T> attempts, CompletableFuture<Outcome<T>> result) {
    if (result.isDone()) {
      return;
    }
    Request next = current();
    doubt.began(next);
    CompletableFuture.completedFuture(next)
        .thenCompose(sent -> transport.exchangeAsync(sent, result::isDone))
        .thenAccept(
            reply -> {
              doubt.ended(next, reply);
              judge(attempts, next, reply)
                  .ifPresentOrElse(
                      result::complete,
                      () ->
                          Background.after(attempts.pauseNanos(), () -> attempt(attempts, result)));
            })
        .exceptionally(
            failure -> {
              result.completeExceptionally(failure);
              return null;
            });
  }
}
