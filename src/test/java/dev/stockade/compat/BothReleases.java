package dev.stockade.compat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;

/** Tests with an instance of the last release and one of today's code on the same Redis. */
@Tag("compat")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BothReleases {
  @AutoClose final RedisServer redis = RedisServer.start();
  @AutoClose private final Released releasedInstance = Released.start(redis.url());

  @AutoClose
  private final Instance todaysInstance =
      Instance.start(redis.url(), "--request-timeout-millis", "30000");

  final Api released = releasedInstance.api();
  final Api today = todaysInstance.api();

  Api inTurn(int number) {
    return number % 2 == 0 ? released : today;
  }

  int formatOf(SaleApi sale) {
    return redis.call("hget", "stockade:{" + sale.id() + "}:sale", "version").toInteger();
  }
}
