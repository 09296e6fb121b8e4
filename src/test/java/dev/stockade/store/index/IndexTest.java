package dev.stockade.store.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.IndexProbe;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The index makes a search cheap, and never changes what it finds. */
class IndexTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':1000000}]}";
  // Only index/append.lua is sent two ids of blocks in a row.
  private static final Predicate<String> AN_APPEND =
      Pattern.compile("\\d+-\\d{16}\r\n\\$\\d+\r\n\\d+-\\d{16}").asPredicate();
  private static final List<String> ANNS_TEXTS =
      List.of("Ann", "order-1", "email:ann@example.com", "pay-1", "card:1", "phone:1");

  @AutoClose private static final RedisServer REDIS = RedisServer.start();

  @AutoClose
  private static final Instance INSTANCE =
      Instance.start(REDIS.url(), "--request-timeout-millis", "60000", "--event-loops", "2");

  private static final Api API = INSTANCE.api();

  private final SaleApi sale = API.newSale(SHOES);
  private final IndexProbe index = new IndexProbe(REDIS, sale.id());

  @Test
  void everyTextIsFoundOnceHoweverFarTheIndexHasCome() {
    index.empty();
    String ann = paidByAnn(sale).text("id");
    assertFindsAnn(sale, ann);
    index.catchUp();
    assertFindsAnn(sale, ann);

    index.holdBack();
    Answer bob = sale.buyShoe("Bob", null).expect("201");
    assertThat(ids(sale, "q=bob")).containsExactly(bob.text("id"));
    index.catchUp();
    index.holdBack();
    sale.act("confirm", bob, "'paymentReference':'ann','identities':['card:1']").expect("200");
    for (int pass = 0; pass < 2; pass++) {
      assertThat(ids(sale, "q=ann")).containsExactly(ann, bob.text("id"));
      assertThat(ids(sale, "q=card:1")).containsExactly(ann, bob.text("id"));
      assertThat(ids(sale, "buyer=ann")).isEmpty();
      assertThat(history(sale, bob.text("id"))).hasSize(2);
      index.catchUp();
    }
  }

  @Test
  void inALargeSaleItIsSmallAndSparesRedisTheReading() {
    int purchases = 9_000;
    index.empty();
    List<String> all = sale.buyShoes(purchases, n -> n % 5 == 0 ? "dealer" : "buyer-" + n);
    List<String> dealers = IntStream.range(0, purchases / 5).mapToObj(n -> all.get(5 * n)).toList();
    Runnable lookUps =
        () -> {
          assertThat(ids(sale, "q=BUYER-8999")).containsExactly(all.get(8_999));
          assertThat(ids(sale, "buyer=nobody")).isEmpty();
          assertThat(history(sale, all.get(8_500))).hasSize(1);
        };
    long walking = bytesSentDuring(lookUps);
    index.catchUp();

    assertThat(bytesSentDuring(lookUps)).isLessThan(walking / 20);
    assertThat(ids(sale, "buyer=dealer&limit=170")).isEqualTo(dealers);
    // Seqs 8,191 and 8,192 lie on either side of a segment's end.
    for (int n : List.of(8_188, 8_189, 8_190, 8_191)) {
      assertThat(ids(sale, "q=" + all.get(n))).containsExactly(all.get(n));
    }
    assertThat(REDIS.call("memory", "usage", index.key(), "samples", 0).toLong())
        .isLessThan(15L * purchases);
    API.delete(sale.path() + "?force=true").expect("204");
  }

  @Test
  void itsBytesArePinned() {
    SaleApi pinned = API.sale("pinned");
    API.put(pinned.path(), SHOES).expect("201");
    pinned.buyShoe("Ann", "key").expect("201");
    IndexProbe its = new IndexProbe(REDIS, "pinned");
    its.catchUp();

    assertThat(its.buckets()).containsExactly("00000006 23d60002", "0000007c 08de0002");
  }

  @Test
  void anErasureIsAcknowledgedOnlyWhenTheIndexHasNothingOfTheText() {
    String ann = paidByAnn(sale).text("id");
    String bob = sale.buyShoe("Bob", null).text("id");
    index.catchUp();
    index.holdBack();
    assertThat(textsInIndex()).isEqualTo(ANNS_TEXTS);

    erase(ann);

    assertThat(textsInIndex()).isEmpty();
    index.catchUp();
    assertThat(ids(sale, "q=bob")).containsExactly(bob);
    assertThat(ids(sale, "q=" + ann)).containsExactly(ann);
    assertThat(history(sale, ann)).hasSize(4);
    List<String> afterErasure = index.buckets();
    index.empty();
    index.catchUp();
    assertThat(afterErasure).as("as if it never had the text").isEqualTo(index.buckets());
  }

  @Test
  void anErasureThatWasCutShortIsFinishedInTheBackground() {
    String ann = paidByAnn(sale).text("id");
    index.catchUp();
    index.holdBack();
    REDIS.call("copy", index.key(), "before-erasure");
    erase(ann);
    REDIS.call("rename", "before-erasure", index.key());
    assertThat(textsInIndex()).isEqualTo(ANNS_TEXTS);

    index.catchUp();

    assertThat(textsInIndex()).isEmpty();
  }

  @Test
  void textThatWasReadBeforeAnErasureIsNotStoredAfterIt() {
    duringAnAppend(
        (redis, its) -> {
          String ann = ids(its, "q=ann").get(0);
          its.api()
              .post(its.path() + "/purchases/" + ann + "/erase", "{'force':true}")
              .expect("200");
        },
        (redis, its) -> assertThat(textsIn(new IndexProbe(redis, its.id()))).isEmpty());
  }

  @Test
  void eventsThatAFailoverTookBackAreNotIndexedInPlaceOfTheirSuccessors() {
    duringAnAppend(
        (redis, its) -> {
          new Tampering(redis, its.id()).dropLatestEvents();
          its.buyShoe("Bob", null).expect("201");
        },
        (redis, its) -> assertThat(ids(its, "q=bob")).hasSize(1));
  }

  @Test
  void aFullRedisIsLeftAloneAndStillSearchesAndErases() {
    String ann = paidByAnn(sale).text("id");
    index.catchUp();
    index.holdBack();
    String bob = sale.buyShoe("Bob", null).text("id");
    REDIS.call("config", "set", "maxmemory", 1);
    try {
      erase(ann);
      index.release();
      long refusals = refusalsForMemory();
      Wait.until("it has tried twice", () -> refusalsForMemory() >= refusals + 2);

      assertThat(index.lag()).isEqualTo(2);
      assertThat(textsInIndex()).isEmpty();
      assertThat(ids(sale, "q=bob")).containsExactly(bob);
    } finally {
      REDIS.call("config", "set", "maxmemory", 0);
    }
    index.catchUp();
  }

  @Test
  void instancesShareTheWorkInACluster() {
    try (ClusterDeployment cluster = new ClusterDeployment(0);
        Instance one = Instance.start(cluster.url());
        Instance other = Instance.start(cluster.url())) {
      List<SaleApi> sales = Stream.generate(() -> one.api().newSale(SHOES)).limit(6).toList();
      Crowd.of(
          120,
          n -> sales.get(n % 6).via((n < 60 ? one : other).api()).buyShoeAsync("b" + n / 6, null));

      for (SaleApi each : sales) {
        IndexProbe its = new IndexProbe(cluster.masterOf(each.id()), each.id());
        Wait.until("it has caught up", () -> its.lag() == 0);
        int entries = its.buckets().stream().mapToInt(bucket -> bucket.length() / 8 - 1).sum();
        assertThat(entries).as("an id and a buyer for each").isEqualTo(40);
      }
      assertThat(other.api().get("/v1/purchases?q=B19").objects("purchases")).hasSize(6);
    }
  }

  /**
   * Lets something happen between an instance's reading of Ann's events and its writing of their
   * terms. The check runs on what that write has left.
   */
  private static void duringAnAppend(
      BiConsumer<RedisServer, SaleApi> meanwhile, BiConsumer<RedisServer, SaleApi> check) {
    try (RedisServer redis = RedisServer.start();
        Proxy link = new Proxy(redis.port());
        Instance slow = Instance.start(link.url(), "--request-timeout-millis", "60000")) {
      SaleApi its = slow.api().newSale(SHOES);
      IndexProbe index = new IndexProbe(redis, its.id());
      index.catchUp();
      index.holdBack();
      paidByAnn(its);
      Proxy.Stall append = link.stall(AN_APPEND);
      index.release();
      Wait.until("it is about to append", append::hasBegun);
      // The lease is to outlast the stall, so that no other instance indexes.
      redis.call("hset", index.key(), "lease", "9e15");

      try (Instance other = Instance.start(redis.url())) {
        meanwhile.accept(redis, its.via(other.api()));
        Proxy.Stall nextAppend = link.stall(AN_APPEND);
        append.release();
        Wait.until("it has read again", nextAppend::hasBegun);
        check.accept(redis, its.via(other.api()));
        nextAppend.release();
      }
    }
  }

  private static Answer paidByAnn(SaleApi sale) {
    Answer ann =
        sale.buy(
                "{'buyer':'Ann','reference':'order-1','identities':['email:ann@example.com'],'items':[{'sku':'shoe'}]}")
            .expect("201");
    sale.act("confirm", ann, "'paymentReference':'pay-1','identities':['card:1']").expect("200");
    sale.act("confirm", ann, "'identities':['card:1','phone:1']").expect("200");
    return ann;
  }

  private static void assertFindsAnn(SaleApi sale, String id) {
    Stream.concat(
            Stream.concat(ANNS_TEXTS.stream(), Stream.of(id))
                .map(text -> "q=" + text.toUpperCase(Locale.ROOT)),
            Stream.of(
                "buyer=Ann",
                "reference=order-1",
                "paymentReference=pay-1",
                "buyer=Ann&q=phone:1",
                "paymentReference=pay-1&q=phone:1"))
        .forEach(query -> assertThat(ids(sale, query + "&limit=1")).as(query).containsExactly(id));
    assertThat(ids(sale, "reference=Ann")).isEmpty();
    assertThat(history(sale, id)).hasSize(3);
    assertThat(sale.api().get("/v1/purchases?q=pay-1").objects("purchases"))
        .anyMatch(purchase -> purchase.getString("id").equals(id));
  }

  private void erase(String id) {
    API.post(sale.path() + "/purchases/" + id + "/erase", "{'force':true}").expect("200");
  }

  private List<String> textsInIndex() {
    return textsIn(index);
  }

  /** Those of Ann's texts of which the index confirms a guess. */
  private static List<String> textsIn(IndexProbe index) {
    List<String> buckets = index.buckets();
    return ANNS_TEXTS.stream()
        .filter(
            text -> {
              Term term = Term.of(index.sale(), text);
              String entry = "0{6}%02x (.{8})*%04x.*".formatted(term.bucket(), term.fingerprint());
              return buckets.stream().anyMatch(bucket -> bucket.matches(entry));
            })
        .toList();
  }

  private static List<String> ids(SaleApi sale, String query) {
    List<String> ids = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page = sale.api().get(sale.path() + "/purchases?" + query + cursor).expect("200");
      page.objects("purchases").forEach(purchase -> ids.add(purchase.getString("id")));
      cursor = page.text("next") == null ? null : "&cursor=" + page.text("next");
    }
    return ids;
  }

  private static List<JsonObject> history(SaleApi sale, String id) {
    return sale.api()
        .get(sale.path() + "/purchases/" + id + "/events")
        .expect("200")
        .objects("events");
  }

  private static long bytesSentDuring(Runnable work) {
    long before = Long.parseLong(REDIS.info("total_net_output_bytes"));
    work.run();
    return Long.parseLong(REDIS.info("total_net_output_bytes")) - before;
  }

  private static long refusalsForMemory() {
    return Long.parseLong("0" + REDIS.info("errorstat_OOM").replace("count=", ""));
  }
}
