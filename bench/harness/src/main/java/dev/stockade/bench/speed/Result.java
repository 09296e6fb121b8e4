package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scenario found. */
record Result(List<Table> tables, @Nullable Chart chart) {
  Result(Table... tables) {
    this(List.of(tables), null);
  }

  String markdown() {
    return tables.stream().map(Table::markdown).collect(Collectors.joining("\n"));
  }
}
