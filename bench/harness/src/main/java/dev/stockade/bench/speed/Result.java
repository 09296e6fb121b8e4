package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a scenario found. */
record Result(List<Table> tables, @Nullable Chart chart, List<Target> targets) {
  Result(Table table, List<Target> targets) {
    this(List.of(table), null, targets);
  }

  /** The usual table: each entrant's rate and latencies. */
  static <E> Result ofRates(
      String unit,
      List<E> entrants,
      Function<E, String> name,
      Rounds<E, Sample> rounds,
      Target... targets) {
    Table table = new Table("", unit, "Rounds", "p50 ms", "p99 ms", "Redis µs each");
    for (E entrant : entrants) {
      table.add(
          name.apply(entrant),
          Table.whole(rounds.median(entrant, Sample::perSecond)),
          rounds.range(entrant, Sample::perSecond),
          Table.decimal(rounds.median(entrant, Sample::p50Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::p99Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::redisMicros), 1));
    }
    return new Result(table, List.of(targets));
  }

  Result and(Table more) {
    return new Result(Stream.concat(tables.stream(), Stream.of(more)).toList(), chart, targets);
  }

  String markdown() {
    Result whole = targets.isEmpty() ? this : and(Target.table(targets));
    return whole.tables.stream().map(Table::markdown).collect(Collectors.joining("\n"));
  }
}
