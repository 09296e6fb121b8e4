package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Child;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Postgres;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** How fast the sink copies a backlog into PostgreSQL, beside how fast one instance made it. */
final class SinkDrain {
  private static final int ENOUGH_PER_SECOND = 20_000;

  private record Rate(double selling, double draining) {}

  private SinkDrain() {}

  static Result run(Stage stage) {
    Contender stockade = stage.field().stockade();
    Postgres postgres = Postgres.start(stage.lab());
    String sink = "Stockade's sink";
    Rounds<String, Rate> rounds =
        stage
            .settings()
            .alternate(
                List.of(sink),
                name -> Unchecked.get(() -> sellThenDrain(stage, stockade, postgres)));

    double selling = rounds.median(sink, Rate::selling);
    double draining = rounds.median(sink, Rate::draining);
    Table table =
        new Table("", "Events/s", "Rounds")
            .add("Stockade selling", Table.whole(selling), rounds.range(sink, Rate::selling))
            .add(
                "Stockade's sink draining",
                Table.whole(draining),
                rounds.range(sink, Rate::draining));
    return new Result(
        table,
        List.of(
            Target.atLeast(
                1,
                "Draining ÷ the lower of selling and 20,000/s",
                draining / Math.min(selling, ENOUGH_PER_SECOND))));
  }

  private static Rate sellThenDrain(Stage stage, Contender stockade, Postgres postgres)
      throws SQLException {
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    double selling = stockade.sell(stage.settings().turn(), sale).perSecond();
    long purchases = sale.stockPerItem() - stockade.settled(sale);
    long events = purchases + 1;

    try (Lab lab = new Lab();
        Connection sql = postgres.connect()) {
      Child sink = Service.sink(lab, stage.settings().build(), stockade.redis(), postgres.url());
      sink.await(
          "the sink has made its tables",
          () -> number(sql, "SELECT count(to_regclass('stockade.sales'))") > 0);
      String position =
          "SELECT coalesce(max(seq), 0) FROM stockade.sales WHERE id = '" + sale.id() + "'";
      sink.await("the sink has begun", () -> number(sql, position) > 0);
      long start = System.nanoTime();
      long copiedAtStart = number(sql, position);
      sink.await("the sink has caught up", () -> number(sql, position) == events);
      double seconds = (System.nanoTime() - start) / 1e9;

      long rows =
          number(sql, "SELECT count(*) FROM stockade.purchases WHERE sale = '" + sale.id() + "'");
      if (rows != purchases) {
        throw new IllegalStateException(
            "PostgreSQL has " + rows + " of " + purchases + " purchases");
      }
      return new Rate(selling, (events - copiedAtStart) / seconds);
    }
  }

  private static long number(Connection sql, String query) {
    return Unchecked.get(
        () -> {
          try (PreparedStatement statement = sql.prepareStatement(query);
              ResultSet row = statement.executeQuery()) {
            row.next();
            return row.getLong(1);
          }
        });
  }
}
