package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** The retry rules, over one sending of a call: what settles it, and when to try again. */
final class Attempts<T> {
  private static final long FIRST_PAUSE = MILLISECONDS.toNanos(20);
  private static final long LONGEST_PAUSE = SECONDS.toNanos(1);

  private final Function<JsonNode, T> decoder;
  private final Doubt doubt;
  private final long deadline;
  private final int urls;
  private int failures;
  private long retryAfterNanos;

  Attempts(Function<JsonNode, T> decoder, Doubt doubt, Duration retryFor, int urls) {
    this.decoder = decoder;
    this.doubt = doubt;
    this.deadline = System.nanoTime() + NANOSECONDS.convert(retryFor);
    this.urls = urls;
  }

  /** The call's outcome, or nothing if it should be tried again. */
  Optional<Outcome<T>> judge(Request request, Reply reply) {
    if (reply instanceof Reply.Success success) {
      return Optional.of(new Outcome.Ok<>(decoder.apply(success.body())));
    }
    Reply.Failure failure = (Reply.Failure) reply;
    Problem problem = failure.problem();
    boolean doubted = doubt.isOpen();
    switch (failure.kind()) {
      case REFUSED -> {
        boolean gone = problem.status() == 404 || problem.code().equals(Problem.SALE_REPLACED);
        if (doubted && gone && request.method().equals("DELETE")) {
          return Optional.of(new Outcome.Ok<>(decoder.apply(Json.object())));
        }
        // "Not found" says nothing of any other write that is still on its way.
        if (!doubted || problem.status() != 404) {
          return Optional.of(new Outcome.Refused<>(problem));
        }
      }
      case REJECTED -> {
        if (!doubted) {
          throw new StockadeException(problem);
        }
      }
      case MAYBE_DONE, NOT_DONE -> {}
    }
    failures++;
    retryAfterNanos = problem.retryAfter().map(NANOSECONDS::convert).orElse(0L);
    boolean exhausted = failures >= urls && deadline - System.nanoTime() <= 0;
    return exhausted ? Optional.of(unsettled(problem)) : Optional.empty();
  }

  /** Short while a URL is untried; then growing, and at least what Retry-After asks. */
  long pauseNanos() {
    long backoff = Math.min(LONGEST_PAUSE, FIRST_PAUSE << Math.min(failures / urls, 10));
    long asked = failures % urls == 0 ? retryAfterNanos : 0;
    // No pause takes more than half of what is left, or a short lease would get one try at renewal.
    long longest = Math.max(FIRST_PAUSE, (deadline - System.nanoTime()) / 2);
    long jitter = ThreadLocalRandom.current().nextLong(Math.min(backoff, longest));
    return Math.min(asked, longest) + jitter;
  }

  /** How the call ends if it is not tried again. */
  Outcome<T> unsettled(Problem latest) {
    return doubt
        .reason()
        .<Outcome<T>>map(Outcome.Unknown::new)
        .orElseGet(() -> new Outcome.Unavailable<>(latest));
  }
}
