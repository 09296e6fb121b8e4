package dev.stockade.webhook;

import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("compat")
class ReleasedInstanceTest {
  @Test
  void itStillReadsTheSaleAndItsDeletionWaitsForAWebhook() {
    try (RedisServer redis = RedisServer.start();
        Released released = Released.start(redis.url());
        Rig rig = new Rig(redis.url(), "stockade")) {
      rig.shop.answer = (post, response) -> response.setStatusCode(503).end();
      rig.start();
      SaleApi sale = rig.finishedSale();
      rig.log.await("Cannot deliver");

      released.api().get(sale.path()).expect("200");
      released.api().delete(sale.path()).expect("409 sale-in-use");

      rig.shop.answer = Shop.TAKE;
      Wait.until("it is deleted", () -> released.api().delete(sale.path()).status() == 204);
      rig.shop.awaitSeqs(sale, 1L, 2L, 3L);
    }
  }
}
