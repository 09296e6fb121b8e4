package dev.stockade.api;

import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StaffGuideTest {
  private static final String ANN = "the-support-key-of-the-guide";
  private static final String ADMIN = "the-admin-key-of-the-guide";

  @Test
  void everyExampleGetsTheAnswerThatItShows() throws IOException {
    // A Redis of its own, since the search goes through every sale.
    try (RedisServer redis = RedisServer.start();
        Instance instance =
            Instance.start(redis.url(), "--admin-keys", ADMIN, "--keys", "ann:support:" + ANN)) {
      SaleApi spring = instance.api().withKey(ADMIN).sale("spring");
      spring.api().put(spring.path(), "{'items':[{'sku':'shoe','stock':1}]}").expect("201");
      spring.act("confirm", spring.buyShoe("Bob@Example.com", null)).expect("200");

      new GuideExamples().with("<ann-key>", ANN).run("staff.md", example -> instance.api());
    }
  }
}
