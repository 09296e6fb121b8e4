package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.function.Function;

/** Variations on the main scenario, each of which comes down to a rate. */
final class Rates {
  /** A rewrite of the file would fork in the middle of some contender's turn. */
  private static final String[] FSYNC_ALWAYS = {
    "appendonly yes", "appendfsync always", "auto-aof-rewrite-percentage 0"
  };

  private Rates() {}

  static Result soldOut(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    Contender ceiling = stage.field().ceiling();
    stockade.refuse(Wrk.purchases(Settings.CONNECTIONS, settings.warmUpSeconds));
    return Sample.besideCeiling(
            new Comparison<>(
                settings.rounds,
                "Refusals",
                () -> stockade.refuse(settings.turn()),
                ceiling.name(),
                () -> ceiling.refuse(settings.turn())))
        .result();
  }

  /** One connection, where batching has nothing to gain and must cost nothing. */
  static Result loneClient(Stage stage) {
    Contender stockade = stage.field().stockade();
    Contender pooled = stage.field().pooled();
    // Batches of one take paths that a crowd leaves uncompiled.
    Wrk warmUp = Wrk.purchases(1, stage.settings().warmUpSeconds);
    List.of(stockade, pooled).forEach(contender -> contender.sell(warmUp));
    Wrk alone = Wrk.purchases(1, stage.settings().seconds);
    return new Comparison<>(
            stage.settings().rounds,
            stockade.name(),
            () -> stockade.sell(alone),
            pooled.name(),
            () -> pooled.sell(alone))
        .row("p50 µs", 0, sample -> 1000 * sample.p50Millis())
        .row("p99 µs", 0, sample -> 1000 * sample.p99Millis())
        .row("Sold/s", 0, Sample::perSecond)
        .result();
  }

  static Result joins(Stage stage) {
    return besidePlain(stage, "Joins", Sale.Kind.QUEUED).result();
  }

  static Result catalogue(Stage stage) {
    return besidePlain(stage, "Two identities and a used item", Sale.Kind.CATALOGUE)
        .rowOfFirst("Redis bytes each", 0, Sample::redisBytes)
        .result();
  }

  private static Comparison<Sample> besidePlain(Stage stage, String title, Sale.Kind kind) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    stockade.sell(Wrk.purchases(Settings.CONNECTIONS, settings.warmUpSeconds), kind);
    return Sample.costs(
        new Comparison<>(
            settings.rounds,
            title,
            () -> stockade.sell(settings.turn(), kind),
            "Plain purchases",
            () -> stockade.sell(settings.turn())));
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
    List<Contender> all = List.of(pooled, batched, stockade);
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
    return new Result(Result.rates(all, Contender::name, rounds));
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
    Table table =
        new Table("", "Checkouts/s", "p50 ms", "p99 ms", "Redis µs each", "Redis bytes each")
            .add(
                name,
                rounds.spread(name, Sample::perSecond).describe(0),
                Table.decimal(rounds.median(name, Sample::p50Millis), 1),
                Table.decimal(rounds.median(name, Sample::p99Millis), 1),
                Table.decimal(rounds.median(name, Sample::redisMicros), 1),
                Table.whole(rounds.median(name, Sample::redisBytes)));
    return new Result(table);
  }

  private static Sample checkOut(Field field, int seconds) {
    Contender stockade = field.stockade();
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    Contender.Measurement measurement =
        stockade.measure(Wrk.checkouts(Settings.CONNECTIONS, seconds), sale);
    long confirmed = measurement.answers().expectOnly(200, 201).count(200);
    stockade.settled(sale);
    long sold = stockade.stockade().count(sale, "sold");
    if (sold < confirmed) {
      throw new IllegalStateException(
          confirmed + " confirmations were answered, but only " + sold + " units are sold");
    }
    return measurement.per(200);
  }
}
