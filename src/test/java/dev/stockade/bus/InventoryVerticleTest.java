package dev.stockade.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.store.Keys;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Scrape;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.Timeout;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** The purchase path below HTTP: event bus, batches and scripts. */
@ExtendWith(VertxExtension.class)
class InventoryVerticleTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Cart ONE_SHOE = new Cart(List.of(new Cart.Line("shoe", 1)));

  @AutoClose private final Metrics metrics = new Metrics();

  @Test
  @Timeout(60_000)
  void aCrowdIsServedInBatchesByALocalRedis(Vertx vertx, VertxTestContext test) {
    rush(vertx, RedisServer.shared().url()).onComplete(test.succeedingThenComplete());
  }

  @Nested
  @Tag("container")
  class InAContainer {
    @AutoClose
    private final GenericContainer<?> container =
        new GenericContainer<>("redis:7.0").withExposedPorts(6379);

    @Test
    @Timeout(60_000)
    void aCrowdIsServedInBatches(Vertx vertx, VertxTestContext test) {
      assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "No Docker engine runs here");
      container.start();
      rush(vertx, "redis://" + container.getHost() + ":" + container.getFirstMappedPort())
          .onComplete(test.succeedingThenComplete());
    }
  }

  private Future<?> rush(Vertx vertx, String redisUrl) {
    InventoryClient.registerCodec(vertx);
    RedisSettings settings =
        new RedisSettings(RedisUrl.parse(redisUrl), null, null, WaitReplicas.NONE, PATIENCE);
    InventoryVerticle verticle =
        new InventoryVerticle(settings, new Keys("stockade"), metrics, () -> false);
    String sale = "sale-" + Ids.random();
    SaleDefinition shoes =
        new SaleDefinition(
            Rules.DEFAULTS.with(Rule.LIMIT_PER_BUYER, 1L),
            List.of(new SaleDefinition.Item("shoe", 100, null)));
    return vertx
        .deployVerticle(verticle)
        .compose(deployed -> verticle.firstContact())
        .compose(
            connected ->
                verticle
                    .inventory()
                    .ask(new Command.CreateSale(sale, shoes, null), Deadline.in(PATIENCE)))
        .compose(
            created ->
                Future.all(
                    IntStream.range(0, 1_000)
                        .mapToObj(buyer -> buy(verticle.inventory(), sale, buyer))
                        .toList()))
        .map(
            all -> {
              assertThat(all.<String>list().subList(0, 100))
                  .as("first come, first served")
                  .containsOnly("bought");
              assertThat(all.<String>list().subList(100, 1_000)).containsOnly("all-held");
              assertThat(Scrape.of(metrics.scrape()).value("stockade_batch_size_count"))
                  .isBetween(8.0, 100.0);
              return null;
            });
  }

  private static Future<String> buy(InventoryClient inventory, String sale, int buyer) {
    return inventory
        .ask(
            new Command.Buy(
                sale,
                Ids.random(),
                Ids.token(),
                "buyer-" + buyer,
                null,
                ONE_SHOE,
                Command.Terms.PLAIN),
            Deadline.in(PATIENCE))
        .map(outcome -> outcome.match(receipt -> "bought", refusal -> refusal.code().word()));
  }
}
