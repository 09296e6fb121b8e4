package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import java.util.List;
import java.util.Map;

/** Holds back a sale's index, or waits for it. A release without an index is not affected. */
record SearchIndex(RedisServer redis) {
  /** Takes the index's lease for good, as if another instance were building it. */
  Sale holdBack(Sale sale) {
    redis.call(jedis -> jedis.hset(key(sale), Map.of("holder", "benchmark", "lease", "9e15")));
    return sale;
  }

  void release(Sale sale) {
    redis.call(jedis -> jedis.hdel(key(sale), "holder", "lease"));
  }

  long bytes(Sale sale) {
    return redis.call(jedis -> jedis.memoryUsage(key(sale), 0));
  }

  /** Returns once the index of every sale has all of its events. */
  void awaitAll() {
    List<String> stems =
        redis.call(jedis -> jedis.zrange("stockade:{_catalog}:sales", 0, -1)).stream()
            .map(SearchIndex::stem)
            .toList();
    redis
        .process()
        .runsUntil(
            "the index has caught up",
            () ->
                redis.call(
                    jedis ->
                        stems.stream()
                            .allMatch(
                                stem -> {
                                  String seq = jedis.hget(stem + "sale", "seq");
                                  return seq == null
                                      || seq.equals(jedis.hget(stem + "index", "through"));
                                })));
  }

  private static String key(Sale sale) {
    return stem(sale.id()) + "index";
  }

  private static String stem(String sale) {
    return "stockade:{" + sale + "}:";
  }
}
