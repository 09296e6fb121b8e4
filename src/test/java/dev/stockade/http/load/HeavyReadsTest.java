package dev.stockade.http.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fault.Deadline;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.IndexProbe;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Heavy reads are shared, bounded, and end with their callers. Redis says how much was read. */
class HeavyReadsTest {
  private static final int PLACES = 120;
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':100}]}";

  @AutoClose private static final RedisServer REDIS = RedisServer.start();
  @AutoClose private static final Proxy LINK = new Proxy(REDIS.port());

  @AutoClose
  private static final Instance INSTANCE =
      Instance.start(
          LINK.url(), "--max-in-flight", "" + PLACES, "--request-timeout-millis", "60000");

  private static final Api API = INSTANCE.api();
  private static final SaleApi LONG_FEED = API.newSale("{'items':[{'sku':'shoe','stock':6000}]}");

  // With no index, as in a rush, a search and a history walk the whole feed too.
  @BeforeAll
  static void fillTheFeed() {
    new IndexProbe(REDIS, LONG_FEED.id()).empty();
    LONG_FEED.buyShoes(6_000, n -> "buyer-" + n);
  }

  @AfterEach
  void leaveNothingHeld() {
    LINK.release();
    awaitInFlight(0);
  }

  @Test
  void equalReadsShareTheirWork() {
    String audit = LONG_FEED.path() + "/audit";
    long alone = feedReadsDuring(() -> API.get(audit).expect("200"));

    long together =
        feedReadsDuring(
            () ->
                assertThat(Crowd.of(100, n -> API.send(HttpMethod.GET, audit, null)))
                    .allMatch(answer -> answer.json().getBoolean("consistent")));

    assertThat(together).isLessThan(25 * alone);
  }

  @Test
  void nobodySharesAReadThatBeganBeforeTheirRequest() {
    String audit = LONG_FEED.path() + "/audit";
    for (int round = 0; round < 8; round++) {
      long before = calls("hvals");
      Future<Answer> earlier = API.send(HttpMethod.GET, audit, null);
      // Until it has its counters. A poll with pauses would miss its end.
      while (calls("hvals") == before && !earlier.isComplete()) {
        Thread.onSpinWait();
      }
      long seq =
          LONG_FEED
              .patch("{'holdSeconds':" + (700 + round) + "}")
              .expect("200")
              .json()
              .getLong("seq");

      assertThat(API.get(audit).json().getLong("seq")).isEqualTo(seq);
      assertThat(earlier.await().json().getLong("seq")).isLessThan(seq);
    }
  }

  @Test
  void equalExportsEachGetTheWholeSheet() {
    SaleApi sale = LargeSales.ofPurchases(API, 3);
    Api sheets = API.withHeader("Accept", "text/csv");

    assertThat(Crowd.of(12, n -> sheets.send(HttpMethod.GET, sale.path() + "/purchases", null)))
        .allMatch(answer -> answer.body().lines().count() == 301);
  }

  @Test
  void aPageOfLargeCartsEndsEarly() throws IOException {
    List<JsonObject> lines =
        IntStream.range(0, 100).mapToObj(n -> JsonObject.of("sku", "" + n)).toList();
    SaleApi sale =
        API.newSale(
            JsonObject.of(
                "items", lines.stream().map(line -> line.copy().put("stock", 999)).toList()));
    Crowd.of(
        101,
        n -> API.send(HttpMethod.POST, sale.path() + "/purchases", JsonObject.of("items", lines)));

    Answer page = API.get(sale.path() + "/purchases?limit=1000").expect("200");

    assertThat(page.objects("purchases")).hasSize(100);
    assertThat(API.get(sale.path() + "/purchases?cursor=" + page.text("next")).objects("purchases"))
        .hasSize(1);
    API.delete(sale.path() + "?force=true").expect("204");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SALE/audit",
        "SALE/purchases?buyer=nobody",
        "SALE/purchases/ID/events",
        "/v1/purchases?q=nobody"
      })
  void hangingUpStopsTheWorkAndFreesThePlace(String template) throws IOException {
    String id =
        API.get(LONG_FEED.path() + "/purchases?limit=1")
            .objects("purchases")
            .get(0)
            .getString("id");
    String uri = template.replace("ID", id).replace("SALE", LONG_FEED.path());
    long whole = feedReadsDuring(() -> API.get(uri).expect("200"));
    assertThat(whole).isGreaterThan(4);
    long before = feedReads();

    LINK.hold();
    try (Wire wire = new Wire(API)) {
      wire.send(Wire.head("GET", uri));
      awaitInFlight(1);
      // This one needs no Redis, but its turn comes after the first has begun.
      API.get(uri.replaceFirst("\\?.*", "") + "?unknown").expect("400 invalid-request");
    }
    awaitInFlight(0);
    LINK.release();

    // This one starts later, so by its end the first has had the time to read nearly everything.
    API.get(uri).expect("200");
    assertThat(feedReads() - before).isLessThan(whole * 3 / 2);
  }

  @Test
  void thoseWhoShareAReadGetItThoughOneHangsUp() throws IOException {
    String wait = API.newSale(SHOES).path() + "/events?after=1&waitSeconds=1";
    String alsoWait = Wire.last("GET", wait, "");
    LINK.hold();
    List<Wire> wires = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      wires.add(new Wire(API).send(alsoWait));
    }
    awaitInFlight(20);
    for (Wire wire : wires.subList(0, 19)) {
      wire.close();
    }
    awaitInFlight(1);
    LINK.release();

    try (Wire last = wires.get(19)) {
      assertThat(last.rest()).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void waitsForTheFeedFillOnlyTheirOwnPoolAndEndWithTheirCallers() throws IOException {
    SaleApi sale = API.newSale(SHOES);
    List<Wire> waiting = new ArrayList<>();
    for (int i = 0; i < PLACES; i++) {
      waiting.add(
          new Wire(API)
              .send(Wire.head("GET", sale.path() + "/events?waitSeconds=30&after=" + (100 + i))));
    }
    awaitInFlight(PLACES);

    API.get(sale.path() + "/audit").expect("503 overloaded");
    sale.buyShoe("ann", null).expect("201");
    assertThat(API.get(sale.path() + "?sku=shoe").status()).isEqualTo(200);

    for (Wire wire : waiting) {
      wire.close();
    }
    awaitInFlight(0);
    assertThat(Scrape.of(API).series())
        .anySatisfy(
            (series, count) -> {
              assertThat(series).contains("listEvents", "client-left");
              assertThat(count).isGreaterThanOrEqualTo(PLACES);
            });
    API.get(sale.path() + "/audit").expect("200");
  }

  @Test
  void aWaitForALockEndsWithItsCaller() throws IOException {
    API.post("/v1/locks/busy/acquire", "{'ttlMillis':600000}").expect("200");
    try (Wire wire = new Wire(API)) {
      wire.send(Wire.last("POST", "/v1/locks/busy/acquire", "{\"waitMillis\":60000}"));
      Wait.until("it waits", () -> Scrape.of(API).value("stockade_lock_waiters") == 1);
    }
    Deadline wellBeforeItsEnd = Deadline.in(Duration.ofSeconds(30));

    awaitInFlight(0);

    assertThat(wellBeforeItsEnd.remainingMillis()).isPositive();
    assertThat(Scrape.of(API).value("stockade_lock_waiters")).isZero();
  }

  @Test
  void rightAfterAPurchaseOneReadWaitsForAnother() {
    SaleApi sale = API.newSale(SHOES);
    // On a busy machine the purchase may be long past, so this can take several tries.
    Wait.until(
        "a read that needs no Redis waits for one that does",
        () -> {
          sale.buyShoe(null, "again");
          LINK.hold();
          Future<Answer> first = API.send(HttpMethod.GET, sale.path() + "/audit", null);
          awaitInFlight(1);
          double before = secondsOfFeedReads();
          API.get(sale.path() + "/events?unknown").expect("400 invalid-request");
          LINK.release();
          first.await().expect("200");
          return secondsOfFeedReads() - before > 0.15;
        });
  }

  @Test
  void readsThatGetNoTurnInTimeAreTurnedAway() {
    try (Instance hasty = Instance.start(LINK.url(), "--request-timeout-millis", "1000")) {
      LINK.hold();

      List<Answer> answers =
          Crowd.of(
              60,
              n -> hasty.api().send(HttpMethod.GET, LONG_FEED.path() + "/events?after=" + n, null));

      LINK.release();
      assertThat(Crowd.tally(answers)).containsKey("503 overloaded");
    }
  }

  private static void awaitInFlight(int requests) {
    Wait.until(
        requests + " are in flight",
        () -> Scrape.of(API).value("stockade_requests_in_flight") == requests);
  }

  private static double secondsOfFeedReads() {
    return Scrape.of(API)
        .series()
        .getOrDefault("stockade_request_duration_seconds_sum{route=\"listEvents\"}", 0.0);
  }

  private static long feedReadsDuring(Runnable work) {
    long before = feedReads();
    work.run();
    return feedReads() - before;
  }

  private static long feedReads() {
    return calls("xrange");
  }

  private static long calls(String command) {
    return Long.parseLong("0" + REDIS.info("cmdstat_" + command).replaceAll("calls=|,.*", ""));
  }
}
