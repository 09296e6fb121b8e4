package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The main scenario: every contender sells as fast as it can. */
final class Selling {
  private static final String REDISSON = "/redisson";

  /** A contender, and how many times its rate Stockade is meant to reach. */
  private record Rival(Contender contender, double factor) {}

  private Selling() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Field field = stage.field();
    Contender stockade = field.stockade();
    List<Rival> rivals = new ArrayList<>();
    if (settings.against != null) {
      rivals.add(new Rival(otherBuild(stage, settings.against), 1));
    }
    rivals.add(new Rival(field.pooled(), 1.5));
    if (!settings.noSpring) {
      rivals.add(new Rival(field.spring("/lua"), 3));
      rivals.add(new Rival(field.spring(REDISSON), 25));
    }
    List<Contender> all =
        new ArrayList<>(List.of(field.ceiling(), stockade, field.batched(), field.pipelined()));
    rivals.forEach(rival -> all.add(rival.contender));
    Rounds<Contender, Sample> rounds =
        settings.alternate(all, contender -> contender.sell(settings.turn()));

    Chart chart = new Chart("Purchases a second");
    all.forEach(each -> chart.add(each.name(), rounds.median(each, Sample::perSecond)));
    return new Result(List.of(table(all, rounds)), chart, targets(field, rivals, rounds));
  }

  private static Contender otherBuild(Stage stage, Path jar) {
    RedisServer redis = RedisServer.start(stage.lab());
    Service service = Service.stockade(stage.lab(), new Build(jar, List.of()), redis.port(), 0);
    return new Contender(jar.toString(), new Seller.Stockade(service), redis)
        .warmedUp(stage.newJvmWarmUpSeconds());
  }

  private static Table table(List<Contender> all, Rounds<Contender, Sample> rounds) {
    Table table =
        new Table("", "Sold/s", "Rounds", "p50 ms", "p99 ms", "Redis µs each", "Redis bytes each");
    for (Contender contender : all) {
      boolean storesPurchases = contender.keepsStock() && !contender.name().endsWith(REDISSON);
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
    }
    return table;
  }

  private static List<Target> targets(
      Field field, List<Rival> rivals, Rounds<Contender, Sample> rounds) {
    Contender stockade = field.stockade();
    List<Target> targets = new ArrayList<>();
    for (Rival rival : rivals) {
      targets.add(
          Target.atLeast(
              rival.factor,
              "Sold/s ÷ " + rival.contender.name(),
              rounds.ratio(stockade, rival.contender, Sample::perSecond)));
    }
    double p99 = rounds.ratio(stockade, field.pooled(), Sample::p99Millis);
    double cpu = rounds.ratio(stockade, field.batched(), Sample::redisMicros);
    double ofCeiling = rounds.ratio(stockade, field.ceiling(), Sample::perSecond);
    targets.add(Target.atMost(1, "p99 ÷ /pooled", p99));
    targets.add(Target.atMost(1, "Redis CPU ÷ /batched", cpu));
    targets.add(
        Target.atMost(
            400, "Redis bytes per purchase", rounds.median(stockade, Sample::redisBytes)));
    targets.add(Target.atLeast(0.8, "Stretch: sold/s ÷ /ceiling", ofCeiling));
    targets.add(
        Target.atMost(
            5, "Stretch: Redis µs per purchase", rounds.median(stockade, Sample::redisMicros)));
    return targets;
  }
}
