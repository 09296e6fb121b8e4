package dev.stockade.api;

import static dev.stockade.api.Sales.time;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds come back by themselves. These tests watch the counts, since reading a hold expires it. */
class ExpiryTest {
  @Test
  void theUnitsAndTheAllowanceComeBack() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                "{'items':[{'sku':'shoe','stock':1,'limitPerBuyer':1},{'sku':'hat','stock':1,'limitPerBuyer':1}],'limitPerBuyer':2,'holdSeconds':1}");
    String both = "{'buyer':'ann','items':[{'sku':'shoe'},{'sku':'hat'}]}";
    Answer hold = sale.buy(both).expect("201");

    Wait.until("the hold expires", () -> Sales.totals(sale).equals("2/0/0"));

    assertThat(time(sale.events("purchase-expired").get(0), "at"))
        .isAfterOrEqualTo(time(hold.json(), "expiresAt"));
    Sales.via(sale, 1).buy(both).expect("201");
    sale.assertConsistent();
  }

  @Test
  void anExtendedHoldExpiresAtItsNewDeadlineEvenInAClosedSale() {
    SaleApi sale = Sales.ofShoes(1, "'holdSeconds':1");
    // A busy machine may let a hold lapse before it is extended.
    Wait.until(
        "a hold is extended",
        () -> sale.act("extend", sale.buyShoe(null, null), "'seconds':2").status() == 200);
    sale.patch(Sales.CLOSE).expect("200");

    Wait.until("the hold expires", () -> sale.counts("shoe").equals("1/0/0"));

    JsonObject extended = sale.events("purchase-extended").get(0).getJsonObject("purchase");
    JsonObject ended =
        sale.api().get(sale.path() + "/purchases/" + extended.getString("id")).json();
    assertThat(time(ended, "updatedAt")).isAfterOrEqualTo(time(extended, "expiresAt"));
    assertThat(
            RedisServer.shared()
                .call("zcount", new Tampering(sale.id()).key("deadlines"), 0, "(inf")
                .toLong())
        .as("deadlines left behind")
        .isZero();
  }

  @Test
  void anInstanceThatNeverSawTheSaleExpiresTheHoldsOfADeadOne() {
    String redis = RedisServer.shared().url();
    String[] flags = {"--key-prefix", "x" + Ids.random(), "--request-timeout-millis", "30000"};
    SaleApi sale;
    try (Program doomed = Program.serve("--redis", redis, flags[0], flags[1], flags[2], flags[3])) {
      sale =
          doomed
              .api()
              .newSale("{'items':[{'sku':'shoe','stock':1}],'limitPerBuyer':1,'holdSeconds':2}");
      sale.buyShoe("ann", null).expect("201");
      doomed.process().kill();
    }

    try (Instance heir = Instance.start(redis, flags)) {
      SaleApi inherited = sale.via(heir.api());
      Wait.until("the hold expires", () -> inherited.counts("shoe").equals("1/0/0"));
      inherited.buyShoe("ann", null).expect("201");
      inherited.assertConsistent();
    }
  }

  @Test
  void manyHoldsThatFallDueTogetherExpireAFewHundredAtATime() {
    SaleApi sale = Sales.ofShoes(2_500);

    fallDue(sale, Sales.buyShoes(sale, 2_500));

    Wait.until("all expire", () -> sale.counts("shoe").equals("2500/0/0"));
    assertThat(expiriesPerCall(sale)).allMatch(holds -> holds <= 1_000);
    sale.assertConsistent();
  }

  @Test
  void aDistantRedisGetsSeveralSweepsAtOnce() {
    try (RedisServer redis = RedisServer.start();
        Proxy proxy = new Proxy(redis.port());
        Instance instance = Instance.start(proxy.url(), "--request-timeout-millis=30000")) {
      SaleApi sale = instance.api().newSale("{'items':[{'sku':'shoe','stock':1000}]}");
      List<String> holds = Sales.ids(Crowd.of(1_000, i -> sale.buyShoeAsync(null, null)));
      Tampering tampering = new Tampering(redis, sale.id());
      tampering.makeOverdue(holds);
      proxy.delayReplies(Duration.ofMillis(60));
      long looks = looks(redis);
      Wait.until("the sweeper has met the delay", () -> looks(redis) > looks);

      // Every script names this key once.
      proxy.count(tampering.key("events"));
      tampering.announce(holds);

      Wait.until("all expire", () -> sale.counts("shoe").equals("1000/0/0"));
      assertThat(proxy.longestBurst()).isGreaterThanOrEqualTo(6);
    }
  }

  @Test
  void fullCartsExpireAFewAtATime() {
    SaleApi sale =
        Instance.shared(0).newSale(Sales.items(0, 5_000, "stock", 1).put("limitPerBuyer", 5_000));

    fallDue(sale, Sales.buyFullCarts(sale, 50));

    Wait.until("all expire", () -> Sales.totals(sale).equals("5000/0/0"));
    assertThat(expiriesPerCall(sale)).allMatch(holds -> holds <= 10);
    Sales.buyFullCarts(sale, 50);
    sale.assertConsistent();
  }

  private static void fallDue(SaleApi sale, List<Answer> holds) {
    Tampering tampering = new Tampering(sale.id());
    tampering.makeOverdue(Sales.ids(holds));
    tampering.announce(Sales.ids(holds));
  }

  private static long looks(RedisServer redis) {
    return Long.parseLong("0" + redis.info("cmdstat_zcount").replaceAll("calls=(\\d+),.*", "$1"));
  }

  // The events of one script call share its time.
  private static Collection<Long> expiriesPerCall(SaleApi sale) {
    return sale.events("purchase-expired").stream()
        .collect(groupingBy(event -> event.getString("at"), counting()))
        .values();
  }
}
