package dev.stockade.testkit;

import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sends many requests at once. */
public final class Crowd {
  private Crowd() {}

  public static List<Answer> of(int size, IntFunction<Future<Answer>> request) {
    List<Future<Answer>> answers = IntStream.range(0, size).mapToObj(request).toList();
    return answers.stream().map(answer -> answer.await()).toList();
  }

  /** How often each outcome came. */
  public static Map<String, Long> tally(List<Answer> answers) {
    return answers.stream()
        .collect(Collectors.groupingBy(Answer::outcome, TreeMap::new, Collectors.counting()));
  }
}
