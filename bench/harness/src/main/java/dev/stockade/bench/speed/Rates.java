package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;
import java.util.function.Function;

/** Variations on the main scenario, each of which comes down to a rate. */
final class Rates {
  /** A rewrite of the file would fork in the middle of some contender's turn. */
  private static final String[] FSYNC_ALWAYS = {
    "--appendonly", "yes", "--appendfsync", "always", "--auto-aof-rewrite-percentage", "0"
  };

  private Rates() {}

  static Result soldOut(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    Contender ceiling = stage.field().ceiling();
    stockade.refuse(Wrk.purchases(Settings.CONNECTIONS, settings.warmUpSeconds));
    List<Contender> both = List.of(ceiling, stockade);
    Rounds<Contender, Sample> rounds =
        settings.alternate(both, contender -> contender.refuse(settings.turn()));
    return Result.ofRates(
        "Answers/s",
        both,
        Contender::name,
        rounds,
        Target.atLeast(
            0.7, "Refusals/s ÷ /ceiling", rounds.ratio(stockade, ceiling, Sample::perSecond)));
  }

  static Result durable(Stage stage) {
    Contender stockade =
        stage.newStockade(replicated(stage.lab()), 1).warmedUp(stage.newJvmWarmUpSeconds());
    RedisServer redis = replicated(stage.lab());
    Service vertx = Service.vertx(stage.lab(), redis.port(), 1);
    Function<String, Contender> baseline =
        route -> new Contender("Vert.x " + route, new Seller.Baseline(route, vertx, redis), redis);
    Contender pooled = baseline.apply("/pooled").warmedUp(stage.newJvmWarmUpSeconds());
    Contender batched = baseline.apply("/batched").warmedUp(stage.settings().warmUpSeconds);
    List<Contender> all = List.of(stockade, batched, pooled);
    Rounds<Contender, Sample> rounds =
        stage
            .settings()
            .alternate(
                all,
                contender -> {
                  // The replica would otherwise still be emptying itself when the load starts.
                  contender.redis().flush();
                  contender.redis().awaitReplica();
                  return contender.sell(stage.settings().turn());
                });
    return Result.ofRates(
        "Sold/s",
        all,
        Contender::name,
        rounds,
        Target.atLeast(2, "Sold/s ÷ /pooled", rounds.ratio(stockade, pooled, Sample::perSecond)));
  }

  private static RedisServer replicated(Lab lab) {
    RedisServer master = RedisServer.start(lab, FSYNC_ALWAYS);
    RedisServer.start(lab, FSYNC_ALWAYS).follow(master.port());
    master.awaitReplica();
    return master;
  }

  static Result checkouts(Stage stage) {
    Settings settings = stage.settings();
    checkOut(stage.field(), settings.warmUpSeconds);
    String name = "Stockade";
    Rounds<String, Sample> rounds =
        settings.alternate(List.of(name), alone -> checkOut(stage.field(), settings.seconds));
    double rate = rounds.median(name, Sample::perSecond);
    Table table =
        new Table(
                "",
                "Checkouts/s",
                "Rounds",
                "p50 ms",
                "p99 ms",
                "Redis µs each",
                "Redis bytes each")
            .add(
                name,
                Table.whole(rate),
                rounds.range(name, Sample::perSecond),
                Table.decimal(rounds.median(name, Sample::p50Millis), 1),
                Table.decimal(rounds.median(name, Sample::p99Millis), 1),
                Table.decimal(rounds.median(name, Sample::redisMicros), 1),
                Table.whole(rounds.median(name, Sample::redisBytes)));
    return new Result(table, List.of());
  }

  private static Sample checkOut(Field field, int seconds) {
    Contender stockade = field.stockade();
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    Contender.Measurement measurement =
        stockade.measure(Wrk.checkouts(Settings.CONNECTIONS, seconds), sale);
    long confirmed = measurement.answers().expectOnly(200, 201).count(200);
    stockade.settled(sale);
    long sold = field.stockadeInstance().sold(sale);
    if (sold < confirmed) {
      throw new IllegalStateException(
          confirmed + " confirmations were answered, but only " + sold + " units are sold");
    }
    return measurement.per(200);
  }
}
