package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scenario found. */
record Result(List<Table> tables, @Nullable Chart chart) {
  Result(Table... tables) {
    this(List.of(tables), null);
  }

  /** The usual table: each entrant's rate, also against the first's, and its latencies. */
  static <E> Table rates(List<E> entrants, Function<E, String> name, Rounds<E, Sample> rounds) {
    Table table = new Table("", "Sold/s", "÷ the first", "p50 ms", "p99 ms", "Redis µs each");
    for (E entrant : entrants) {
      table.add(
          name.apply(entrant),
          Table.whole(rounds.median(entrant, Sample::perSecond)),
          rounds.describeRatio(entrant, entrants.get(0), Sample::perSecond),
          Table.decimal(rounds.median(entrant, Sample::p50Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::p99Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::redisMicros), 1));
    }
    return table;
  }

  String markdown() {
    return tables.stream().map(Table::markdown).collect(Collectors.joining("\n"));
  }
}
