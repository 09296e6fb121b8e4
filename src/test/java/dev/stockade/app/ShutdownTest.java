package dev.stockade.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShutdownTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':100}]}";

  @Test
  void answersEveryRequestInFlightBeforeItEnds() {
    try (RedisServer redis = RedisServer.start("requirepass s3cret");
        Program service =
            Program.serve(
                "--redis",
                redis.url(),
                "--redis-password",
                "s3cret",
                "--request-timeout-millis",
                "60000",
                "--log-format",
                "json",
                "--log-level",
                "debug")) {
      SaleApi sale = service.api().newSale(SHOES);
      Future<Answer> longPoll =
          service
              .api()
              .send(HttpMethod.GET, sale.path() + "/events?after=999&waitSeconds=30", null);
      redis.process().signal("STOP");
      List<Future<Answer>> buying =
          IntStream.range(0, 50).mapToObj(i -> sale.buyShoeAsync("b" + i, "k")).toList();
      Wait.until(
          "all are in flight",
          () -> Scrape.of(service.api()).value("stockade_requests_in_flight") == 51);

      service.process().signal("TERM");
      Wait.until("it is stopping", () -> service.process().output().contains("Stopping"));
      redis.process().signal("CONT");

      List<Answer> answers = Crowd.of(buying.size(), buying::get);
      assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 50L));
      longPoll.await().expect("200");
      assertThat(service.process().awaitExit()).isZero();
      String log = service.process().output();
      assertThat(log.lines().map(line -> new JsonObject(line).getString("level")))
          .contains("INFO", "DEBUG")
          .doesNotContain("ERROR");
      assertThat(log).doesNotContain("s3cret", answers.get(0).text("token"));
    }
  }

  @Test
  void goesOnSellingUnreadyForTheShutdownDelay() {
    try (Program service =
        Program.serve(
            "--redis",
            RedisServer.shared().url(),
            "--shutdown-delay-millis",
            "600000",
            "--request-timeout-millis",
            "30000")) {
      SaleApi sale = service.api().newSale(SHOES);

      service.process().signal("TERM");
      Wait.until("it is unready", () -> service.api().get("/readyz").status() == 503);

      assertThat(sale.buyShoe("ann", "k").expect("201").headers().get("Connection"))
          .isEqualTo("close");
      service.api().get("/livez").expect("200");
      assertThat(service.process().output())
          .as("nothing is logged per request")
          .doesNotContain("createPurchase");
    }
  }

  @Test
  void aRestartAndTheSamePutChangeNoCount() {
    String id;
    try (Instance first =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis", "30000")) {
      SaleApi sale = first.api().newSale(SHOES);
      sale.buyShoe("ann", "k").expect("201");
      id = sale.id();
    }

    try (Instance second =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis", "30000")) {
      SaleApi sale = second.api().sale(id);
      second.api().put(sale.path(), SHOES).expect("200");
      second.api().put(sale.path(), SHOES.replace("100", "200")).expect("409 sale-exists");
      sale.buyShoe("ann", "k").expect("200");
      assertThat(sale.counts("shoe")).isEqualTo("99/1/0");
    }
  }
}
