package dev.stockade.faults;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.faults.Checker.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a rush went.
 *
 * @param recovery from Redis being fit again to both instances selling; null where not timed
 */
record Verdict(List<Order> orders, Map<Violation, List<String>> violations, Duration recovery) {
  // scripts/faults.sh prints these rows under their heading.
  private static final Path TABLE = Path.of("target", "faults.md");
  private static final String ROW = "| %-52s | %12s | %5s | %5s | %4s | %7s | %8s | %14s |%n";
  // Twice the promises or more, since the machine may be busy. The table has the real figures.
  private static final Duration GENEROUS = Duration.ofSeconds(6);

  /** Adds the fault to the table, and fails on any broken promise. */
  void assertSound(String fault) throws IOException {
    report(fault);
    assertThat(violations).as(fault).isEmpty();
    assertThat(slowestAnswer()).as("the slowest answer").isLessThan(GENEROUS);
    if (recovery != null) {
      assertThat(recovery).as("from Redis being ready to selling").isLessThan(GENEROUS);
    }
  }

  void report(String fault) throws IOException {
    append(
        fault,
        orders.stream().filter(Order::isBought).count(),
        violations.getOrDefault(Violation.PURCHASE_LOST, List.of()).size(),
        count(Attempt::isUnavailable),
        count(attempt -> attempt.status() == 504),
        seconds(stall()),
        recovery == null ? "" : seconds(recovery),
        seconds(slowestAnswer()));
  }

  long count(Predicate<Attempt> kind) {
    return attempts().filter(kind).count();
  }

  /** The longest time between one new purchase and the next. */
  Duration stall() {
    long[] sales =
        attempts().filter(each -> each.status() == 201).mapToLong(Attempt::end).sorted().toArray();
    return Duration.ofNanos(
        IntStream.range(1, sales.length)
            .mapToLong(i -> sales[i] - sales[i - 1])
            .max()
            .orElseThrow());
  }

  private Duration slowestAnswer() {
    return Duration.ofNanos(
        attempts().mapToLong(each -> each.end() - each.start()).max().orElseThrow());
  }

  private Stream<Attempt> attempts() {
    return orders.stream()
        .flatMap(order -> Stream.concat(order.buys().stream(), order.confirms().stream()));
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  private static void append(Object... cells) throws IOException {
    Files.writeString(TABLE, ROW.formatted(cells), CREATE, APPEND);
  }
}
