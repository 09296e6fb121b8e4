package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Postgres;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Child;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** How fast the sink copies a backlog into PostgreSQL, beside how fast one instance made it. */
final class SinkDrain {
  private static final int BACKLOG_IN_TURNS = 3;

  private record Rate(double selling, double draining) {}

  private SinkDrain() {}

  static Result run(Stage stage) {
    Contender stockade = stage.field().stockade();
    Postgres postgres = Postgres.start(stage.lab());
    String sink = "Stockade's sink";
    Rounds<String, Rate> rounds =
        new Rounds<>(
            stage.settings().fewerRounds(),
            List.of(sink),
            name -> Unchecked.get(() -> sellThenDrain(stage, stockade, postgres)));

    return new Result(
        new Table("", "Events/s")
            .add("Stockade selling", rounds.spread(sink, Rate::selling).describe(0))
            .add("Stockade's sink draining", rounds.spread(sink, Rate::draining).describe(0)));
  }

  private static Rate sellThenDrain(Stage stage, Contender stockade, Postgres postgres)
      throws SQLException {
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    Wrk load = Wrk.purchases(Settings.CONNECTIONS, BACKLOG_IN_TURNS * stage.settings().seconds);
    double selling = stockade.sell(load, sale).perSecond();
    long purchases = stockade.settled(sale);
    long events = purchases + 1;

    try (Lab lab = new Lab();
        Connection sql = postgres.connect()) {
      Child sink =
          lab.start(
              stage.settings().build(),
              List.of("sink", "--redis=" + stockade.redis().url(), "--postgres=" + postgres.url()));
      sink.runsUntil(
          "the sink has made its tables",
          () -> number(sql, "SELECT count(to_regclass('stockade.sales'))") > 0);
      String position =
          "SELECT coalesce(max(seq), 0) FROM stockade.sales WHERE id = '" + sale.id() + "'";
      sink.runsUntil("the sink has begun", () -> number(sql, position) > 0);
      long start = System.nanoTime();
      long copiedAtStart = number(sql, position);
      sink.runsUntil("the sink has caught up", () -> number(sql, position) == events);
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
