package dev.stockade.bench.speed;

import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.List;

/** The main scenario: every contender sells as fast as it can. */
final class Selling {
  private static final String REDISSON = "/redisson";

  private Selling() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Field field = stage.field();
    Contender stockade = field.stockade();
    List<Contender> all =
        new ArrayList<>(
            List.of(field.ceiling(), stockade, field.batched(), field.pipelined(), field.pooled()));
    if (!settings.noSpring) {
      all.addAll(List.of(field.spring("/lua"), field.spring(REDISSON)));
    }
    Rounds<Contender, Sample> rounds =
        settings.alternate(all, contender -> contender.sell(settings.turn()));

    Chart chart = new Chart("Purchases a second");
    all.forEach(each -> chart.add(each.name(), rounds.median(each, Sample::perSecond)));
    return new Result(List.of(table(stockade, all, rounds)), chart);
  }

  private static Table table(
      Contender stockade, List<Contender> all, Rounds<Contender, Sample> rounds) {
    Table table =
        new Table(
            "",
            "Sold/s",
            "Stockade ÷ this",
            "p50 ms",
            "p99 ms",
            "JVM µs each",
            "Redis µs each",
            "Redis bytes each");
    for (Contender contender : all) {
      boolean storesPurchases = contender.keepsStock() && !contender.name().endsWith(REDISSON);
      table.add(
          contender.name(),
          Table.whole(rounds.median(contender, Sample::perSecond)),
          rounds.describeRatio(stockade, contender, Sample::perSecond),
          Table.decimal(rounds.median(contender, Sample::p50Millis), 1),
          Table.decimal(rounds.median(contender, Sample::p99Millis), 1),
          Table.decimal(rounds.median(contender, Sample::jvmMicros), 1),
          contender.keepsStock()
              ? Table.decimal(rounds.median(contender, Sample::redisMicros), 1)
              : "no Redis",
          storesPurchases
              ? Table.whole(rounds.median(contender, Sample::redisBytes))
              : "stores none");
    }
    return table;
  }
}
