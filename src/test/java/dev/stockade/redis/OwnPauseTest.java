package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A process that stood still does not blame Redis for the time that it missed. */
class OwnPauseTest {
  // Longer than a server may stay silent, which is half of the request timeout.
  private static final Duration PAUSE = Duration.ofMillis(3_200);

  @Test
  void aPurchaseUnderWayOutlivesAPauseOfTheJvm() throws InterruptedException {
    try (RedisServer redis = RedisServer.start();
        Program program = Program.serve("--redis", redis.url(), "--request-timeout-millis=6000")) {
      SaleApi sale = program.api().newSale("{'items':[{'sku':'shoe','stock':2}]}");
      sale.buyShoe("ann", "k").expect("201");
      redis.call("client", "pause", 60_000, "write");
      Future<Answer> buying = sale.buyShoeAsync("bob", "k");
      Wait.until("a call waits", () -> !redis.info("blocked_clients").equals("0"));

      program.process().freeze();
      Thread.sleep(PAUSE.toMillis());
      program.process().thaw();
      program.api().get("/livez").expect("200");
      redis.call("client", "unpause");

      buying.await().expect("201");
      assertThat(program.process().output()).doesNotContain("is unavailable");
    }
  }
}
