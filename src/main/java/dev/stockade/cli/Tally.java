package dev.stockade.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How many buyers had each outcome at each instance. It keeps nothing per buyer. */
final class Tally {
  static final String BOUGHT = "bought";

  private final Map<String, Map<String, Long>> byInstance = new TreeMap<>();
  private final Map<String, Long> totals = new TreeMap<>();

  synchronized void add(String instance, String outcome) {
    byInstance.computeIfAbsent(instance, name -> new TreeMap<>()).merge(outcome, 1L, Long::sum);
    totals.merge(outcome, 1L, Long::sum);
  }

  synchronized long answered() {
    return totals.values().stream().mapToLong(Long::longValue).sum();
  }

  synchronized long bought() {
    return totals.getOrDefault(BOUGHT, 0L);
  }

  /** A row for each instance and one for all, with the refusals after those who bought. */
  synchronized void print(PrintWriter out) {
    List<String> outcomes =
        Stream.concat(Stream.of(BOUGHT), totals.keySet().stream()).distinct().toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of("instance"), outcomes.stream()).toList());
    byInstance.forEach((instance, counts) -> rows.add(row(instance, counts, outcomes)));
    rows.add(row("all", totals, outcomes));

    StringBuilder format = new StringBuilder("%-" + width(rows, 0) + "s");
    for (int column = 1; column <= outcomes.size(); column++) {
      format.append("  %").append(width(rows, column)).append('s');
    }
    rows.forEach(row -> out.println(String.format(format.toString(), row.toArray())));
  }

  private static List<String> row(String name, Map<String, Long> counts, List<String> outcomes) {
    Stream<String> figures =
        outcomes.stream()
            .map(outcome -> String.format(Locale.ROOT, "%,d", counts.getOrDefault(outcome, 0L)));
    return Stream.concat(Stream.of(name), figures).toList();
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
