package dev.stockade.bench.lab;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a run of wrk saw: the last line that the scripts in bench/wrk print. */
public record Answers(
    double seconds,
    Map<Integer, Long> statuses,
    long socketErrors,
    double p50Millis,
    double p99Millis) {
  static Answers parse(String wrkOutput) {
    return Unchecked.get(
        () ->
            Http.JSON.readValue(
                wrkOutput.substring(wrkOutput.lastIndexOf('\n') + 1), Answers.class));
  }

  /** Adds a run that went on at the same time. The percentiles are the worse run's. */
  Answers plus(Answers other) {
    Map<Integer, Long> sum = new TreeMap<>(statuses);
    other.statuses.forEach((status, count) -> sum.merge(status, count, Long::sum));
    return new Answers(
        Math.max(seconds, other.seconds),
        sum,
        socketErrors + other.socketErrors,
        Math.max(p50Millis, other.p50Millis),
        Math.max(p99Millis, other.p99Millis));
  }

  public long count(int status) {
    return statuses.getOrDefault(status, 0L);
  }

  public double perSecond(int status) {
    return count(status) / seconds;
  }

  /** Socket errors, timeouts, and answers with any other status. */
  public long errors(Integer... expected) {
    return socketErrors
        + statuses.keySet().stream()
            .filter(status -> !List.of(expected).contains(status))
            .mapToLong(this::count)
            .sum();
  }

  /** Fails on an error, and unless each of these statuses came at least once. */
  public Answers expectOnly(Integer... expected) {
    if (!statuses.keySet().containsAll(List.of(expected))) {
      throw unexpected(expected);
    }
    return allowOnly(expected);
  }

  public Answers allowOnly(Integer... allowed) {
    if (errors(allowed) > 0) {
      throw unexpected(allowed);
    }
    return this;
  }

  private IllegalStateException unexpected(Integer... expected) {
    return new IllegalStateException(
        "Expected the statuses %s alone, but got %s and %d socket errors"
            .formatted(List.of(expected), statuses, socketErrors));
  }
}
