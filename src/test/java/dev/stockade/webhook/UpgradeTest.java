package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Today's sender takes over from the released one, and migrates the sale on its way. */
@Tag("compat")
class UpgradeTest {
  @AutoClose private final RedisServer redis = RedisServer.start();
  @AutoClose private final Rig rig = new Rig(redis.url(), "stockade");

  @Test
  void itKeepsThePositionAndTheIds() {
    SaleApi sale;
    List<String> flags =
        List.of(
            "webhooks",
            "--redis=" + redis.url(),
            "--to=" + rig.shop.url(),
            "--secret=" + Rig.SECRET,
            "--from-start");
    try (Released released = Released.start(redis.url());
        Child sender = new Child(Jvm.QUICK.jar(Released.JAR, flags))) {
      sale = released.api().newSale(Rig.SHOES);
      sale.buyShoe("ann", null).expect("201");
      sender.runsUntil(
          "it has kept its position",
          () ->
              "2"
                  .equals(
                      String.valueOf(
                          redis.call("hget", rig.saleKey(sale), "sink:webhook:default"))));
      rig.shop.answer = (post, response) -> response.setStatusCode(500).end();
      sale.buyShoe("bob", null).expect("201");
      sender.runsUntil("it has tried the next", () -> rig.shop.attempts.size() > 2);
    }
    redis.call("hdel", rig.saleKey(sale), "lease:webhook:default");
    rig.shop.answer = Shop.TAKE;

    rig.start();

    rig.shop.awaitSeqs(sale, 1L, 2L, 3L);
    assertThat(
            rig.shop.attempts.stream()
                .filter(post -> post.seq() == 3)
                .map(Shop.Post::id)
                .distinct())
        .hasSize(1);
  }
}
