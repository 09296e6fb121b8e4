package dev.stockade.rush;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How many buyers had each outcome at each instance. It keeps nothing per buyer. */
public final class Tally {
  static final String BOUGHT = "bought";

  private final Map<String, Map<String, Long>> byInstance = new TreeMap<>();
  private final Map<String, Long> totals = new TreeMap<>();

  synchronized void add(String instance, String outcome) {
    byInstance.computeIfAbsent(instance, name -> new TreeMap<>()).merge(outcome, 1L, Long::sum);
    totals.merge(outcome, 1L, Long::sum);
  }

  public synchronized long answered() {
    return totals.values().stream().mapToLong(Long::longValue).sum();
  }

  public synchronized long bought() {
    return totals.getOrDefault(BOUGHT, 0L);
  }

  /** A row for each instance and one for all, with the refusals after those who bought. */
  public synchronized void print(PrintWriter out) {
    List<String> outcomes =
        Stream.concat(Stream.of(BOUGHT), totals.keySet().stream()).distinct().toList();
    TextTable table =
        new TextTable(Stream.concat(Stream.of("instance"), outcomes.stream()).toList());
    byInstance.forEach((instance, counts) -> table.add(row(instance, counts, outcomes)));
    table.add(row("all", totals, outcomes));
    table.print(out);
  }

  private static List<String> row(String name, Map<String, Long> counts, List<String> outcomes) {
    Stream<String> figures =
        outcomes.stream().map(outcome -> TextTable.figure(counts.getOrDefault(outcome, 0L)));
    return Stream.concat(Stream.of(name), figures).toList();
  }
}
