package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.report.Table;

/** Handing out turns from a long queue. */
final class Turns {
  private static final int LARGE_TO_SMALL = 10;

  private Turns() {}

  static Result opening(Stage stage) {
    Drop drop = stage.field().bigDrop().drop();
    Timing opening = drop.opening;
    return new Result(
        new Table(Table.whole(drop.joined) + " waiting, " + Table.whole(drop.units) + " units", "")
            .add("Redis bytes for each waiting purchase", Table.whole(drop.bytesEach))
            .add("Seconds until all turns have begun", Table.decimal(opening.seconds(), 2))
            .add("Longest Redis call, ms", Table.decimal(opening.longestCallMillis(), 1))
            .add(
                "Calls over " + Timing.SLOW_MILLIS + " ms",
                Table.whole((double) opening.slowCalls())));
  }

  static Result cost(Stage stage) {
    BigDrop big = stage.field().bigDrop();
    RedisServer redis = big.contender().redis();
    Drop large = big.drop();
    Drop small = new Drop(big.contender(), large.joined / LARGE_TO_SMALL);
    int rounds = stage.settings().rounds;
    // All rounds together must not use up the small drop's buyers of the rare item.
    int turns = Math.max(1, small.joined / Drop.BUYERS_PER_RARE_WISH / (rounds + 1));
    return new Comparison<>(
            rounds,
            Table.whole(large.joined) + " joined",
            () -> microsPerTurn(redis, large, turns),
            Table.whole(small.joined) + " joined",
            () -> microsPerTurn(redis, small, turns))
        .row("Redis µs for each turn", 1, Double::doubleValue)
        .result();
  }

  private static double microsPerTurn(RedisServer redis, Drop drop, int turns) {
    double before = redis.scriptSeconds();
    drop.restockRareItem(turns);
    return (redis.scriptSeconds() - before) * 1e6 / turns;
  }
}
