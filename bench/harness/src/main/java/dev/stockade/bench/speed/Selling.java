package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;

/** The main scenario: every contender sells as fast as it can. */
final class Selling {
  private Selling() {}

  static Result run(Stage stage) {
    Field field = stage.field();
    Contender stockade = field.stockade();
    Contender pooled = field.pooled();
    Contender batched = field.batched();
    Contender ceiling = field.ceiling();
    Contender lua = field.spring("/lua");
    Contender redisson = field.spring("/redisson");
    List<Contender> all = List.of(ceiling, stockade, batched, pooled, lua, redisson);
    Rounds<Contender, Sample> rounds =
        stage.settings().alternate(all, contender -> contender.sell(stage.settings().turn()));

    Table table =
        new Table("", "Sold/s", "Rounds", "p50 ms", "p99 ms", "Redis µs each", "Redis bytes each");
    Chart chart = new Chart("Purchases a second");
    for (Contender contender : all) {
      boolean storesPurchases = contender.keepsStock() && !contender.equals(redisson);
      table.add(
          contender.name(),
          Table.whole(rounds.median(contender, Sample::perSecond)),
          rounds.range(contender, Sample::perSecond),
          Table.decimal(rounds.median(contender, Sample::p50Millis), 1),
          Table.decimal(rounds.median(contender, Sample::p99Millis), 1),
          contender.keepsStock()
              ? Table.decimal(rounds.median(contender, Sample::redisMicros), 1)
              : "no Redis",
          storesPurchases
              ? Table.whole(rounds.median(contender, Sample::redisBytes))
              : "stores none");
      chart.add(contender.name(), rounds.median(contender, Sample::perSecond));
    }
    return new Result(
        table,
        chart,
        List.of(
            Target.atLeast(
                1.5, "Sold/s ÷ /pooled", rounds.ratio(stockade, pooled, Sample::perSecond)),
            Target.atLeast(3, "Sold/s ÷ /lua", rounds.ratio(stockade, lua, Sample::perSecond)),
            Target.atLeast(
                25, "Sold/s ÷ /redisson", rounds.ratio(stockade, redisson, Sample::perSecond)),
            Target.atMost(1, "p99 ÷ /pooled", rounds.ratio(stockade, pooled, Sample::p99Millis)),
            Target.atMost(
                1, "Redis CPU ÷ /batched", rounds.ratio(stockade, batched, Sample::redisMicros)),
            Target.atMost(
                400, "Redis bytes per purchase", rounds.median(stockade, Sample::redisBytes)),
            Target.atLeast(
                0.8,
                "Stretch: sold/s ÷ /ceiling",
                rounds.ratio(stockade, ceiling, Sample::perSecond)),
            Target.atMost(
                5,
                "Stretch: Redis µs per purchase",
                rounds.median(stockade, Sample::redisMicros))));
  }
}
