package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;
import java.util.function.Function;

/** What a scenario found. */
record Result(Table table, Chart chart, List<Target> targets) {
  /** The usual table and chart: each entrant's rate and latencies. */
  static <E> Result ofRates(
      String unit,
      List<E> entrants,
      Function<E, String> name,
      Rounds<E, Sample> rounds,
      Target... targets) {
    Table table = new Table("", unit, "Rounds", "p50 ms", "p99 ms", "Redis µs each");
    Chart chart = new Chart(unit);
    for (E entrant : entrants) {
      table.add(
          name.apply(entrant),
          Table.whole(rounds.median(entrant, Sample::perSecond)),
          rounds.range(entrant, Sample::perSecond),
          Table.decimal(rounds.median(entrant, Sample::p50Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::p99Millis), 1),
          Table.decimal(rounds.median(entrant, Sample::redisMicros), 1));
      chart.add(name.apply(entrant), rounds.median(entrant, Sample::perSecond));
    }
    return new Result(table, chart, List.of(targets));
  }

  String markdown() {
    return table.markdown() + (targets.isEmpty() ? "" : "\n" + Target.table(targets).markdown());
  }
}
