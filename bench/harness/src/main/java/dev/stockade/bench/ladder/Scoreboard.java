package dev.stockade.bench.ladder;

import dev.stockade.bench.report.Page;
import dev.stockade.bench.report.Table;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ladder's table, with a row for each rung that got through its trials. */
final class Scoreboard {
  private static final String SECTION = "ladder";

  record Calm(Outcome crowd, double soldPerSecond) {}

  record Faults(
      Outcome killed, Outcome beforeWrite, @Nullable Outcome beforeRelease, Outcome failover) {}

  private final Map<Rung, List<String>> rows = new EnumMap<>(Rung.class);

  void add(Rung rung, Calm calm, Faults faults) {
    rows.put(
        rung,
        List.of(
            rung.title,
            calm.crowd.describe(),
            faults.killed.describe(),
            faults.beforeWrite.describe(),
            faults.beforeRelease == null ? "no such step" : faults.beforeRelease.describe(),
            faults.failover.describe(),
            Table.whole(calm.soldPerSecond)));
  }

  boolean has(Rung rung) {
    return rows.containsKey(rung);
  }

  /**
   * The rungs that failed or held otherwise than the page says. Counts depend on timing, so only
   * the kind of each outcome is compared.
   */
  List<Rung> departingFrom(Page page) throws IOException {
    List<List<String>> said =
        Table.rowsOf(page.read(SECTION)).stream().map(Scoreboard::kinds).toList();
    return rows.entrySet().stream()
        .filter(row -> !said.contains(kinds(row.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<String> kinds(List<String> row) {
    return row.stream().map(cell -> cell.replaceAll("(^|(?<=, ))[\\d,]+", "")).toList();
  }

  String markdown(String captions) {
    Table table =
        new Table(
            "Design",
            "Crowd",
            "Instance killed",
            "Stalled before its write",
            "Stalled before its release",
            "Failover",
            "Sold/s");
    rows.values().forEach(row -> table.add(row.toArray(String[]::new)));
    return table.markdown() + "\n" + captions;
  }

  /** Rows that this run lacks stay as they are on the page, and so do the earlier captions. */
  void write(Page page, String caption) throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    String earlier = page.read(SECTION);
    Scoreboard merged = new Scoreboard();
    for (List<String> row : Table.rowsOf(earlier)) {
      Stream.of(Rung.values())
          .filter(rung -> rung.title.equals(row.get(0)) && !has(rung))
          .forEach(rung -> merged.rows.put(rung, row));
    }
    String earlierCaptions =
        earlier
            .lines()
            .filter(line -> !merged.rows.isEmpty() && !line.isBlank() && !line.startsWith("|"))
            .map(line -> line + "\n")
            .filter(line -> !line.equals(caption))
            .collect(Collectors.joining());
    merged.rows.putAll(rows);
    page.rewrite(SECTION, merged.markdown(earlierCaptions + caption));
  }
}
