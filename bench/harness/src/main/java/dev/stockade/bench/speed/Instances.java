package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a purchase costs Redis as the same crowd is spread over more instances, in smaller batches.
 */
final class Instances {
  private static final List<Integer> COUNTS = List.of(1, 2, 4);

  private Instances() {}

  static Result run(Stage stage) {
    Contender first = stage.field().stockade();
    List<Seller> instances = new ArrayList<>(first.instances());
    while (instances.size() < Collections.max(COUNTS)) {
      instances.addAll(
          stage.newStockade(first.redis(), 0).warmedUp(stage.newJvmWarmUpSeconds()).instances());
    }
    Rounds<Integer, Sample> rounds =
        stage
            .settings()
            .alternate(
                COUNTS,
                count ->
                    new Contender(first.name(), instances.subList(0, count), first.redis())
                        .sell(stage.settings().turn()));

    Table table =
        new Table(
            "Instances",
            "Sold/s on this machine",
            "Redis µs per purchase",
            "Ceiling per sale, sold/s (extrapolated)");
    for (Integer count : COUNTS) {
      double micros = rounds.median(count, Sample::redisMicros);
      table.add(
          count.toString(),
          Table.whole(rounds.median(count, Sample::perSecond)),
          Table.decimal(micros, 1),
          Table.whole(Math.rint(1e3 / micros) * 1e3));
    }
    return new Result(table);
  }
}
