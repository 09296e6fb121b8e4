package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What is particular to batches. {@link BatchEquivalenceTest} compares them with single requests.
 */
class BatchTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':1000}]}";
  private static final String BUY = "{'action':'buy','body':{'items':[{'sku':'shoe'}]}}";

  @AutoClose
  private static final Instance SMALL =
      Instance.start(
          RedisServer.shared().url(),
          "--max-in-flight",
          "20",
          "--request-timeout-millis",
          "30000",
          "--keys",
          "boss:admin:boss,viewer:reader:viewer");

  private final Api api = Instance.shared(1);

  @Test
  void resultsComeInTheOrderOfTheRequests() {
    SaleApi sale = api.newSale(SHOES);
    List<String> buyers = IntStream.range(0, 500).mapToObj(i -> "buyer-" + i).toList();

    List<Answer> results =
        sale.batch(
            buyers.stream()
                .map("{'action':'buy','body':{'buyer':'%s','items':[{'sku':'shoe'}]}}"::formatted)
                .toList());

    assertThat(results).extracting(result -> result.expect("201").text("buyer")).isEqualTo(buyers);
    assertThat(sale.counts("shoe")).isEqualTo("500/500/0");
    sale.assertConsistent();
  }

  @Test
  void aKeyNamesTheSamePurchaseAloneAndInABatch() {
    SaleApi sale = api.newSale(SHOES);
    Answer alone = sale.buyShoe("ann", "order-88").expect("201");
    String repeat = "{'action':'buy','key':'%s','body':{'buyer':'ann','items':[{'sku':'shoe'}]}}";

    assertThat(
            sale.batch(List.of(repeat.formatted("order-88"), repeat.formatted("\\'order-88\\'"))))
        .extracting(result -> result.expect("200").text("token"))
        .containsOnly(alone.text("token"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7                                                  | An entry must be an object
          [[{}]]                                             | An entry must be an object
          {}                                                 | action is required
          {'action':'steal'}                                 | action must be one of buy, confirm
          {'action':'buy','action':'buy','body':{'a':[{}]}}  | action is repeated
          {'action':'buy','body':{},'body':{}}               | body is repeated
          {'action':'buy','sale':'other'}                    | sale is not known here
          {'action':'buy','id':'x'}                          | id is not known here
          {'action':'read'}                                  | id is required
          {'action':'buy'}                                   | The body must be a JSON object
          {'body':[{'a':1}],'action':'buy'}                  | The body must be a JSON object
          {'action':'buy','body':{'items':[{'a':1,'a':[2]}]}} | a is repeated
          {'action':'buy','body':{'a':[[[[[[[[[[]]]]]]]]]]}} | nested too deeply
          {'action':'buy','key':{},'body':{'items':[{'sku':'shoe'}]}} | key must be text
          """)
  void aMalformedEntrySpoilsNoOther(String entry, String cause) {
    List<Answer> results = api.newSale(SHOES).batch(List.of(BUY, entry, BUY));

    assertThat(results)
        .extracting(Answer::outcome)
        .containsExactly("201", "400 invalid-request", "201");
    assertThat(results.get(1).text("detail")).contains(cause);
  }

  @Test
  void anEntryHasItsRoutesLimitOnSize() {
    String cart = "{'items':[{'sku':'shoe'}]%s}";
    String largest = cart.formatted(" ".repeat(128 * 1024 - cart.length() + 2));
    String entry = "{'action':'buy','body':%s}";

    assertThat(
            api.newSale(SHOES)
                .batch(
                    List.of(entry.formatted(largest), entry.formatted(largest.replace("]", " ]")))))
        .extracting(Answer::outcome)
        .containsExactly("201", "413 too-large");
  }

  @Test
  void aBadEnvelopeFailsTheWholeBatchAndNothingIsDone() {
    SaleApi sale = api.newSale(SHOES);
    String path = sale.path() + "/batch";

    for (String envelope :
        List.of(
            "",
            "{}",
            "[" + BUY + "]",
            "{'requests':[]}",
            "{'requests':" + BUY + "}",
            "{'requests':[" + BUY + "],'atomic':true}",
            "{'requests':[" + BUY + "],'requests':[" + BUY + "]}",
            "{'requests':[" + BUY + "]}{}",
            "{'requests':[" + BUY + ",{'body':{'a':1,'a':2",
            "{'requests':" + Collections.nCopies(501, BUY) + "}")) {
      api.post(path, envelope).expect("400 invalid-request");
    }
    String one = "{'requests':[" + BUY + "]}";
    api.post(path + "?dryRun=true", one).expect("400 invalid-request");
    api.post(path, one + " ".repeat(1024 * 1024 - one.length() + 1)).expect("413 too-large");
    assertThat(sale.counts("shoe")).isEqualTo("1000/0/0");
    api.post(path, one + " ".repeat(1024 * 1024 - one.length())).expect("200");
  }

  @Test
  void eachEntryNeedsItsOwnPermission() {
    SaleApi sale = SMALL.api().withKey("boss").newSale(SHOES);
    String read = "{'action':'read','id':'" + sale.buyShoe("ann", null).text("id") + "'}";

    assertThat(sale.via(SMALL.api().withKey("viewer")).batch(List.of(BUY, read)))
        .extracting(Answer::outcome)
        .containsExactly("403 forbidden", "200");
  }

  @Test
  void eachEntryTakesASlotAndIsCountedUnderItsOwnRoute() {
    Api boss = SMALL.api().withKey("boss");
    SaleApi sale = boss.newSale(SHOES);
    String refused =
        "stockade_requests_total{code=\"overloaded\",route=\"createPurchase\",status=\"503\"}";
    double before = Scrape.of(boss).series().getOrDefault(refused, 0.0);

    List<Answer> results = sale.batch(Collections.nCopies(50, BUY));

    assertThat(results.subList(0, 20)).extracting(Answer::outcome).containsOnly("201");
    assertThat(results.subList(20, 50))
        .extracting(result -> result.expect("503 overloaded").headers().get("Retry-After"))
        .containsOnly("1");
    assertThat(sale.counts("shoe")).isEqualTo("980/20/0");
    assertThat(Scrape.of(boss).value(refused)).isEqualTo(before + 30);
    assertThat(Scrape.of(boss).value("stockade_requests_in_flight")).isZero();
  }

  @Test
  void aBatchThatFillsThePoolLeavesRoomForOtherSales() {
    try (RedisServer redis = RedisServer.start();
        Instance instance =
            Instance.start(
                redis.url(), "--max-in-flight", "20", "--request-timeout-millis", "30000")) {
      SaleApi hot = instance.api().newSale(SHOES);
      SaleApi quiet = instance.api().newSale(SHOES);
      redis.call("client", "pause", 60_000, "write");
      Future<List<Answer>> rush = hot.batchAsync(Collections.nCopies(500, BUY));
      awaitInFlight(instance, 20);

      assertThat(hot.batch(List.of(BUY)).get(0).outcome()).isEqualTo("503 overloaded");
      Future<List<Answer>> other = quiet.batchAsync(List.of(BUY));
      awaitInFlight(instance, 21);
      redis.call("client", "unpause");

      other.await().get(0).expect("201");
      assertThat(rush.await()).filteredOn(result -> result.status() == 201).hasSize(20);
    }
  }

  @Test
  void anEntryWhoseOutcomeIsUnknownSaysSoWithItsId() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "1500")) {
      SaleApi sale = instance.api().newSale(SHOES);
      redis.call("client", "pause", 60_000, "write");

      List<Answer> results = sale.batch(List.of(BUY, "{'action':'buy','body':{}}"));
      redis.call("client", "unpause");

      assertThat(results.get(0).expect("504 outcome-unknown").text("id")).hasSize(16);
      results.get(1).expect("400 invalid-request");
    }
  }

  private static void awaitInFlight(Instance instance, int requests) {
    Wait.until(
        requests + " are in flight",
        () -> Scrape.of(instance.api()).value("stockade_requests_in_flight") == requests);
  }
}
