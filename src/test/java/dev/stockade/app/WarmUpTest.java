package dev.stockade.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void itSellsBeforeTheServiceIsReadyAndLeavesNoTrace() {
    try (RedisServer redis = RedisServer.start();
        Program service =
            Program.serve(
                "--redis",
                redis.url(),
                "--warm-up-seconds",
                "4",
                "--admin-keys",
                "boss",
                "--request-timeout-millis",
                "30000")) {
      Api api = service.api().withKey("boss");

      assertThat(service.process().output())
          .containsPattern("Warmed up with [1-9]")
          .containsOnlyOnce("has no append-only file")
          .doesNotContain("ended early", "ERROR");
      assertThat(api.get("/metrics").body())
          .doesNotContain("createPurchase")
          .contains("stockade_batch_size_count 0");
      assertThat(api.get("/v1/sales").objects("sales")).isEmpty();
      assertThat(redis.call("keys", "*{rehearsal}*"))
          .as("only the mark of its deletion")
          .hasSize(1);
    }
  }

  @Test
  void aRedisThatTakesNoPurchasesDoesNotKeepTheServiceUnready() {
    try (RedisServer redis = RedisServer.start("min-replicas-to-write 1");
        Instance instance = Instance.startUnready(redis.url(), "--warm-up-seconds", "1")) {
      instance.api().awaitReady();

      assertThat(redis.info("errorstat_NOREPLICAS")).isNotEmpty();
    }
  }

  @Test
  void theServiceStopsInTheMiddleOfIt() {
    try (RedisServer redis = RedisServer.start()) {
      try (Instance instance = Instance.startUnready(redis.url(), "--warm-up-seconds", "600")) {
        Wait.until(
            "it is selling",
            () -> redis.call("exists", "stockade:warm-up:{rehearsal}:stock").toInteger() == 1);
        instance.api().get("/readyz").expect("503 unavailable");
      }
      Wait.until("it has hung up", () -> redis.info("connected_clients").equals("1"));
    }
  }
}
