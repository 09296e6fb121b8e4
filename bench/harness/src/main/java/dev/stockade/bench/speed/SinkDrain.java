package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Postgres;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.testkit.Child;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How fast a new sink copies a backlog into PostgreSQL. Each jar copies a sale that it made. */
final class SinkDrain {
  private final Stage stage;
  private final Postgres postgres;
  private final int purchases;
  private final Map<Contender, Sale> sales = new HashMap<>();

  private SinkDrain(Stage stage) {
    this.stage = stage;
    postgres = Postgres.start(stage.lab());
    purchases = stage.settings().purchases;
  }

  static Result run(Stage stage) {
    SinkDrain scenario = new SinkDrain(stage);
    return new Rows(stage.settings())
        .add(
            "sink",
            stage.settings().fewerRounds(),
            each -> Unchecked.get(() -> scenario.drain(each)))
        .measure(stage.field().stockade(), stage.field().released());
  }

  private List<Figure> drain(Contender contender) throws SQLException {
    Sale sale = sales.computeIfAbsent(contender, each -> each.filled(purchases));
    Build build =
        contender.equals(stage.field().stockade())
            ? stage.settings().build()
            : stage.settings().released();
    postgres.execute("DROP SCHEMA IF EXISTS stockade CASCADE");
    postgres.execute("CHECKPOINT");
    try (Lab lab = new Lab();
        Connection sql = postgres.connect()) {
      Child sink =
          lab.start(
              build,
              List.of(
                  "sink", "--redis=" + contender.redis().url(), "--postgres=" + postgres.url()));
      sink.runsUntil(
          "the sink has made its tables",
          () -> Postgres.number(sql, "SELECT count(to_regclass('stockade.sales'))") > 0);
      String position = "SELECT coalesce(max(seq), 0) FROM stockade.sales";
      sink.runsUntil("the sink has begun", () -> Postgres.number(sql, position) > 0);
      long events = purchases + 1L;
      long left = events - Postgres.number(sql, position);
      double seconds =
          Await.secondsFor(
              () ->
                  sink.runsUntil(
                      "the sink has caught up", () -> Postgres.number(sql, position) == events));
      long rows =
          Postgres.number(
              sql, "SELECT count(*) FROM stockade.purchases WHERE sale = '" + sale.id() + "'");
      if (rows != purchases) {
        throw new IllegalStateException(
            "PostgreSQL has " + rows + " of " + purchases + " purchases");
      }
      return List.of(new Figure("Events copied/s", 0, left / seconds));
    }
  }
}
