package dev.stockade.bench.speed;

import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A table of separate measurements, each with alternating rounds of its own. {@code --only} chooses
 * among them by name. With two contenders, a last column divides the first by the second.
 */
final class Rows {
  private record Row(String name, int rounds, Function<Contender, List<Figure>> turn) {}

  private final Settings settings;
  private final List<Row> rows = new ArrayList<>();

  Rows(Settings settings) {
    this.settings = settings;
  }

  /** Every turn must return the same figures in the same order. */
  Rows add(String name, int rounds, Function<Contender, List<Figure>> turn) {
    rows.add(new Row(name, rounds, turn));
    return this;
  }

  /** As {@link #measure}, for turns that run code which the first warm-up did not. */
  Result warmUpAndMeasure(Contender... contenders) {
    for (Contender each : contenders) {
      settings.warmUp().run(each, () -> takeTurns(each));
    }
    return measure(contenders);
  }

  Result measure(Contender... contenders) {
    List<String> names = rows.stream().map(Row::name).toList();
    if (!names.containsAll(settings.only)) {
      throw new IllegalArgumentException("--only takes any of " + names + " in this scenario");
    }
    List<Contender> all = List.of(contenders);
    Table table =
        new Table(cells("", all.stream().map(Contender::name), all.size(), () -> "Ratio"));
    rows.stream()
        .filter(row -> settings.only.isEmpty() || settings.only.contains(row.name))
        .forEach(row -> measure(row, all, table));
    return new Result(table);
  }

  @SuppressWarnings("ReturnValueIgnored") // A warm-up's figures do not count.
  private void takeTurns(Contender contender) {
    rows.forEach(row -> row.turn.apply(contender));
  }

  private static void measure(Row row, List<Contender> all, Table table) {
    Rounds<Contender, List<Figure>> rounds = new Rounds<>(row.rounds, all, row.turn);
    List<Figure> figures = rounds.of(all.get(0)).get(0);
    for (int i = 0; i < figures.size(); i++) {
      int index = i;
      Figure figure = figures.get(index);
      ToDoubleFunction<List<Figure>> value = turn -> turn.get(index).value();
      String[] cells =
          cells(
              figure.title(),
              all.stream().map(each -> Table.decimal(rounds.median(each, value), figure.places())),
              all.size(),
              () -> rounds.describeRatio(all.get(0), all.get(1), value));
      System.err.println("  " + String.join(" | ", cells));
      table.add(cells);
    }
  }

  private static String[] cells(
      String title, Stream<String> values, int contenders, Supplier<String> ratio) {
    List<String> cells = new ArrayList<>(List.of(title));
    values.forEach(cells::add);
    if (contenders == 2) {
      cells.add(ratio.get());
    }
    return cells.toArray(String[]::new);
  }
}
