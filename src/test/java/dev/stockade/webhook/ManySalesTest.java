package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import org.junit.jupiter.api.Test;

class ManySalesTest {
  private static final int SALES = 2_000;
  private static final int EVENTS = 2;

  @Test
  void newsIsFoundWithoutAScriptForEachIdleSale() {
    try (RedisServer redis = RedisServer.start();
        Rig rig = new Rig(redis.url(), "stockade")) {
      Crowd.of(SALES, i -> rig.api.send(HttpMethod.PUT, rig.api.sale("s" + i).path(), Rig.SHOES));
      rig.start().awaitMetric("lag_events", 0);

      long before = scriptCalls(redis);
      for (int i = 0; i < EVENTS; i++) {
        SaleApi sale = rig.api.sale("s" + i);
        sale.buyShoe("ann", null).expect("201");
        rig.shop.awaitSeqs(sale, 2L);
      }
      assertThat((scriptCalls(redis) - before) / EVENTS).isLessThan(SALES / 3);
    }
  }

  private static long scriptCalls(RedisServer redis) {
    String stats = redis.call("info", "commandstats").toString();
    return Long.parseLong(stats.replaceFirst("(?s).*cmdstat_evalsha:calls=(\\d+).*", "$1"));
  }
}
