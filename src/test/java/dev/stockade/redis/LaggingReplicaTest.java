package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code --wait-replicas} shows and hides while the one replica is frozen. */
class LaggingReplicaTest {
  @AutoClose final RedisServer master = RedisServer.start();

  @AutoClose
  final RedisServer replica = RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());

  @AutoClose
  final Instance reckless =
      Instance.start(master.url(), "--request-timeout-millis", "30000", "--wait-replicas=0");

  private SaleApi sale;

  @BeforeEach
  void createSale() {
    master.awaitReplicas(1);
    sale = reckless.api().newSale("{'items':[{'sku':'shoe','stock':10}]}");
    // Uncached scripts would be refused for that reason alone.
    sale.events();
    sale.api().get(sale.path() + "/purchases").expect("200");
    sale.api().get(sale.path() + "/purchases/none").expect("404 purchase-not-found");
  }

  /** Each reader has an instance of its own, whose connection has written nothing since the lag. */
  @Test
  void nothingShowsAPurchaseThatTheReplicaLacks() {
    String lookup = "{'buyer':'ann','idempotencyKey':'k'}";
    List<Function<Api, Future<Answer>>> readers =
        List.of(
            api -> sale.via(api).buyShoeAsync("ann", "k"),
            api -> api.send(HttpMethod.POST, sale.path() + "/purchases/lookup", lookup),
            api -> api.send(HttpMethod.GET, sale.path() + "/events", null),
            api -> api.send(HttpMethod.GET, sale.path() + "/purchases", null));
    List<Instance> instances = readers.stream().map(reader -> careful(1_500)).toList();
    try {
      replica.process().signal("STOP");
      String id = sale.buyShoe("ann", "k").expect("201").text("id");

      assertThat(Crowd.of(readers.size(), i -> readers.get(i).apply(instances.get(i).api())))
          .extracting(Answer::status)
          .allMatch(status -> status == 503 || status == 504);

      replica.process().signal("CONT");
      for (Function<Api, Future<Answer>> reader : readers) {
        Wait.untilAsserted(
            () ->
                assertThat(reader.apply(instances.get(0).api()).await().expect("200").body())
                    .contains(id));
      }
    } finally {
      instances.forEach(Instance::close);
    }
  }

  @Test
  void theAuditWaitsForTheReplica() {
    try (Instance instance = careful(1_500)) {
      sale.assertConsistent();
      replica.process().signal("STOP");
      sale.buyShoe("ann", "k").expect("201");

      instance.api().get(sale.path() + "/audit").expect("503 unavailable");
    }
  }

  @Test
  void afterOneUnknownOutcomeBuyersAreTurnedAwayWithNothingDone() {
    try (Instance instance = careful(1_500)) {
      SaleApi careful = sale.via(instance.api());
      replica.process().signal("STOP");

      String id = careful.buyShoe("ann", "k").expect("504 outcome-unknown").text("id");
      careful.buyShoe("bob", "k").expect("503 unavailable");
      assertThat(sale.counts("shoe")).isEqualTo("9/1/0");

      replica.process().signal("CONT");
      Wait.untilAsserted(
          () -> assertThat(careful.buyShoe("ann", "k").expect("200").text("id")).isEqualTo(id));
    }
  }

  @Test
  void aSlowWaitHoldsUpNeitherReadsNorProbes() {
    try (Instance instance = careful(60_000)) {
      SaleApi careful = sale.via(instance.api());
      replica.process().signal("STOP");
      Future<Answer> waiting = careful.buyShoeAsync("ann", "k");
      Wait.until("the purchase waits", () -> master.info("blocked_clients").equals("1"));
      String waits = master.info("cmdstat_wait");

      assertThat(careful.counts("shoe")).isEqualTo("9/1/0");
      instance.api().get("/readyz").expect("200");
      assertThat(master.info("cmdstat_wait")).as("still the same WAIT").isEqualTo(waits);

      replica.process().signal("CONT");
      waiting.await().expect("201");
    }
  }

  @Test
  void theFirstWriteAlreadyWaitsForTheReplica() {
    replica.process().freeze();
    try (Instance instance =
        Instance.start(master.url(), "--wait-replicas=all", "--request-timeout-millis=60000")) {
      Future<Answer> first = sale.via(instance.api()).buyShoeAsync("ann", "k");
      Wait.until(
          "it waits", () -> master.info("blocked_clients").equals("1") || first.isComplete());
      replica.process().thaw();

      first.await().expect("201");
    }
  }

  private Instance careful(int timeoutMillis) {
    Instance instance =
        Instance.start(
            master.url(), "--wait-replicas=1", "--request-timeout-millis=" + timeoutMillis);
    // A first call has it probe the replica, and has Redis cache the script.
    Wait.untilAsserted(
        () -> sale.via(instance.api()).buy("{'items':[{'sku':'hat'}]}").expect("422 unknown-sku"));
    return instance;
  }
}
