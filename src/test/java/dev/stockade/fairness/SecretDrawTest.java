package dev.stockade.fairness;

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
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A failover could undo a draw that the replicas lack, and reopen it to those who saw the seed. */
class SecretDrawTest {
  private static final Pattern REVEALING = Pattern.compile("\"(seed|ahead|lot)\":(?!null)");
  private static final String JOIN = "{'buyer':'ann','items':[{'sku':'shoe'}],'wait':true}";

  @AutoClose final RedisServer master = RedisServer.start();

  @AutoClose
  final RedisServer replica = RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());

  @AutoClose
  final Instance reckless =
      Instance.start(master.url(), "--request-timeout-millis", "30000", "--wait-replicas=0");

  /** Each reader has an instance of its own, which has not yet noticed the lag. */
  @Test
  void nothingShowsADrawThatTheReplicaLacks() {
    master.awaitReplicas(1);
    SaleApi sale =
        reckless.api().newSale("{'items':[{'sku':'shoe','stock':0}],'paused':true,'queue':{}}");
    Answer ann = sale.via(reckless.api().withIdempotencyKey("k")).buy(JOIN).expect("202");
    List<Function<Api, Future<Answer>>> readers =
        List.of(
            get(sale.path()),
            get("/v1/sales"),
            get(sale.path() + "/events"),
            get(sale.path() + "/purchases/" + ann.text("id")),
            get(ann.text("waitUrl") + "/status"),
            api ->
                api.withIdempotencyKey("k")
                    .send(HttpMethod.POST, sale.path() + "/purchases", JOIN));
    List<Instance> instances = readers.stream().map(this::carefulAfterOneUse).toList();
    try {
      replica.process().freeze();
      sale.patch("{'paused':false}").expect("200");
      assertThat(sale.events("queue-drawn")).as("the draw, on the master").hasSize(1);

      List<Answer> meanwhile =
          Crowd.of(readers.size(), i -> readers.get(i).apply(instances.get(i).api()));
      assertThat(meanwhile)
          .allSatisfy(answer -> assertThat(answer.body()).doesNotContainPattern(REVEALING));
      assertThat(meanwhile.get(0).outcome()).as("the sale's live counts").isEqualTo("200");

      replica.process().thaw();
      for (Function<Api, Future<Answer>> reader : readers) {
        Wait.untilAsserted(
            () ->
                assertThat(reader.apply(instances.get(0).api()).await().body())
                    .containsPattern(REVEALING));
      }
    } finally {
      instances.forEach(Instance::close);
    }
  }

  private static Function<Api, Future<Answer>> get(String uri) {
    return api -> api.send(HttpMethod.GET, uri, null);
  }

  /** The first use has it probe the replica, and has Redis cache the script. */
  private Instance carefulAfterOneUse(Function<Api, Future<Answer>> reader) {
    Instance instance =
        Instance.start(master.url(), "--wait-replicas=1", "--request-timeout-millis=1500");
    Wait.until("it answers", () -> reader.apply(instance.api()).await().status() < 300);
    return instance;
  }
}
