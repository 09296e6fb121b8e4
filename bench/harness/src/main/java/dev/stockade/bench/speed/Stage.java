package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;

/** What a scenario works with. Whatever it starts in the lab is stopped when it ends. */
record Stage(Settings settings, Field field, Lab lab) {
  /** A new instance of Stockade, not warmed up. */
  Contender newStockade(RedisServer redis, int replicas, String... flags) {
    return new Contender(
        "Stockade",
        new StockadeSeller(Service.stockade(lab, settings.build(), redis.port(), replicas, flags)),
        redis);
  }

  int newJvmWarmUpSeconds() {
    return 2 * settings.warmUpSeconds;
  }
}
