package dev.stockade.bench.speed;

import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Two things that take turns, and a table with a row for each figure and its ratio. */
final class Comparison<S> {
  private final String first;
  private final String second;
  private final Rounds<String, S> rounds;
  private final Table table;

  Comparison(
      int rounds, String first, Supplier<S> firstTurn, String second, Supplier<S> secondTurn) {
    this.first = first;
    this.second = second;
    this.rounds =
        new Rounds<>(
            rounds,
            List.of(first, second),
            name -> (name.equals(first) ? firstTurn : secondTurn).get());
    table = new Table("", first, second, "Ratio");
  }

  Comparison<S> row(String title, int places, ToDoubleFunction<S> figure) {
    table.add(
        title,
        Table.decimal(rounds.median(first, figure), places),
        Table.decimal(rounds.median(second, figure), places),
        rounds.describeRatio(first, second, figure));
    return this;
  }

  Result result() {
    return new Result(table);
  }
}
