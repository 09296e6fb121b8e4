package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Order;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.function.IntFunction;

/** Redis's CPU for a turn when every buyer has two alternatives, beside a turn with none. */
final class Alternatives {
  private static final int CHOICES = 3;

  private Alternatives() {}

  static Result run(Stage stage) {
    Contender stockade = stage.field().stockade();
    int unitsEach = Math.max(1, stage.settings().operations / CHOICES);
    Rounds<Boolean, Double> rounds =
        stage
            .settings()
            .alternate(List.of(true, false), ranked -> microsPerTurn(stockade, unitsEach, ranked));
    return new Result(
        new Table("", "With two alternatives", "With none", "Ratio")
            .add(
                "Redis µs for a turn",
                Table.decimal(rounds.median(true, Double::doubleValue), 1),
                Table.decimal(rounds.median(false, Double::doubleValue), 1),
                rounds.describeRatio(true, false, Double::doubleValue)));
  }

  /** Ranked buyers all have the same order of preference, so a third get each of their choices. */
  private static double microsPerTurn(Contender contender, int unitsEach, boolean ranked) {
    StockadeSeller stockade = contender.stockade();
    contender.redis().flush();
    Sale sale = contender.open(Sale.of(CHOICES, 0).as(Sale.Kind.QUEUED));
    List<String> skus = sale.skus();
    int turns = CHOICES * unitsEach;
    IntFunction<Order> order =
        number ->
            ranked
                ? Order.of(sale, skus.subList(0, 1), 1).orElse(skus.subList(1, CHOICES))
                : Order.of(sale, List.of(skus.get(number % CHOICES)), 1);
    new Burst(stockade.service())
        .send(turns, 202, number -> Request.purchase(sale, order.apply(number)));
    stockade.resume(sale);
    contender.redis().awaitIdle();
    Runnable giveTurns =
        () -> {
          stockade.restock(sale, skus, unitsEach);
          stockade.awaitHeld(sale, turns);
        };
    return contender.redis().cpuMicrosFor(giveTurns) / turns;
  }
}
