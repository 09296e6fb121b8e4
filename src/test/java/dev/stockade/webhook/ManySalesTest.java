package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import org.junit.jupiter.api.Test;

class ManySalesTest {
  private static final int SALES = 2_000;
  private static final int EVENTS = 2;
  private static final String UNINDEXED =
      """
      local count = 0
      for i = 0, ARGV[1] - 1 do count = count + 1 - redis.call('HEXISTS', 'stockade:{s' .. i .. '}:index', 'through') end
      return count
      """;

  @Test
  void newsIsFoundWithoutAScriptForEachIdleSale() {
    try (RedisServer redis = RedisServer.start();
        Rig rig = new Rig(redis.url(), "stockade")) {
      Crowd.of(SALES, i -> rig.api.send(HttpMethod.PUT, rig.api.sale("s" + i).path(), Rig.SHOES));
      rig.start().awaitMetric("lag_events", 0);

      // The instance's own scripts must not be counted.
      Wait.until(
          "every sale is indexed", () -> redis.call("eval", UNINDEXED, 0, SALES).toLong() == 0);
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
