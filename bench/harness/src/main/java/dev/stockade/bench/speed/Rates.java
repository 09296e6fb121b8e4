package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import java.util.List;
import java.util.function.Function;

/** Variations on the main scenario, each of which comes down to a rate. */
final class Rates {
  /** A rewrite of the file would fork in the middle of some contender's turn. */
  private static final String[] FSYNC_ALWAYS = {
    "appendonly yes", "appendfsync always", "auto-aof-rewrite-percentage 0"
  };

  private Rates() {}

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
}
