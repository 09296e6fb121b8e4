package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A key with prefixes sees only its own sales and locks, and staff's reading leaves a trail. */
class ScopedKeysTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";
  private static final String BUY = "{'action':'buy','body':{'items':[{'sku':'shoe'}]}}";
  private static final String BUYER = "bob@example.com";

  private static Instance instance;
  private static Api boss;
  private static Api partner;
  private static SaleApi foreign;
  private static Answer foreignPurchase;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Path keys =
        Files.writeString(
            folder.resolve("keys"),
            "acme admin acme-key acme- läden:\ntwo reader two-key z- b- b-1\n");
    instance =
        Instance.start(
            RedisServer.shared().url(),
            "--keys-file=" + keys,
            "--admin-keys=boss",
            "--key-prefix=scoped-" + Ids.random(),
            "--request-timeout-millis=30000");
    boss = instance.api().withKey("boss");
    partner = instance.api().withKey("acme-key");
    foreign = create("rival-acme-drop");
    foreignPurchase = foreign.buyShoe(BUYER, null).expect("201");
  }

  @AfterAll
  static void stop() {
    instance.close();
  }

  /** A batch answers for each entry, and has a test of its own. */
  static Stream<Route> routesWithAKey() {
    return Routes.all().stream()
        .filter(route -> !Set.of(Permission.NONE, Permission.PUBLIC).contains(route.permission()))
        .filter(route -> !route.operationId().equals("sendBatch"));
  }

  @ParameterizedTest
  @MethodSource("routesWithAKey")
  void noRouteShowsOrChangesAnotherSaleOrLock(Route route) {
    int events = foreign.events().size();
    if (route.path().contains(":")) {
      for (String other :
          List.of(foreign.id(), "absent", "ACME-drop", "acme", "acme-drop/../" + foreign.id())) {
        call(route, other).expect("403 forbidden");
      }
      assertThat(call(route, "acme-absent").status()).isNotIn(401, 403);
    } else {
      Answer answer = call(route, "");
      assertThat(answer.status()).isEqualTo(route.operationId().equals("metrics") ? 403 : 200);
      assertThat(answer.body()).doesNotContain(foreign.id(), foreignPurchase.text("id"));
    }
    assertThat(foreign.events()).hasSize(events);
  }

  @Test
  void eachEntryOfABatchIsRefusedByItself() {
    String read = "{'action':'read','id':'" + foreignPurchase.text("id") + "'}";

    assertThat(foreign.via(partner).batch(List.of(BUY, read)))
        .extracting(Answer::outcome)
        .containsExactly("403 forbidden", "403 forbidden");
    assertThat(foreign.counts("shoe")).isEqualTo("9/1/0");
    create("acme-batch").via(partner).batch(List.of(BUY)).get(0).expect("201");
  }

  @Test
  void listingsAndSearchesPageThroughTheKeysOwnSalesAlone() {
    for (String id : List.of("a-1", "b-1", "b-2", "b.3", "c-1", "z-1", "zz")) {
      create(id).buyShoe("cy", null).expect("201");
    }
    Api two = instance.api().withKey("two-key");

    assertThat(pages(two, "/v1/sales?limit=1", "sales", "id")).containsExactly("b-1", "b-2", "z-1");
    assertThat(pages(two, "/v1/purchases?q=cy&limit=1", "purchases", "sale"))
        .containsExactlyInAnyOrder("b-1", "b-2", "z-1");
    String bossesCursor = boss.get("/v1/purchases?q=cy&limit=2").text("next");
    assertThat(two.get("/v1/purchases?q=cy&cursor=" + bossesCursor).objects("purchases"))
        .extracting(purchase -> purchase.getString("sale"))
        .isSubsetOf("b-1", "b-2", "z-1");
  }

  /** Equal reads that arrive together share one answer, but only within one set of prefixes. */
  @Test
  void aListingIsNotSharedWithAKeyThatSeesLess() {
    List<Future<Answer>> partners = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      boss.send(HttpMethod.GET, "/v1/sales", null);
      partners.add(partner.send(HttpMethod.GET, "/v1/sales", null));
    }
    assertThat(partners)
        .allSatisfy(
            answer -> assertThat(answer.await().expect("200").body()).doesNotContain(foreign.id()));
  }

  @Test
  void logsAnErasureAloneAndInABatch() {
    SaleApi sale = create("acme-erased").via(partner);
    Answer bought = sale.buyShoe(BUYER, null).expect("201");
    sale.act("cancel", bought).expect("200");
    try (Log log = new Log()) {
      partner
          .post(sale.path() + "/purchases/" + bought.text("id") + "/erase", "{'force':true}")
          .expect("200");
      sale.batch(
          List.of(
              BUY, "{'action':'erase','id':'" + bought.text("id") + "','body':{'force':true}}"));

      assertThat(log.linesWith("Audit:"))
          .hasSize(2)
          .containsOnly("INFO Audit: erasure key=acme sale=acme-erased status=200 code=ok");
    }
  }

  @Test
  void aLocksNameIsComparedAsText() {
    partner.post("/v1/locks/l%C3%A4den%3Astock/acquire", "{}").expect("200");
    partner.post("/v1/locks/laden%3Astock/acquire", "{}").expect("403 forbidden");
  }

  @Test
  void aKeyLearnsItsPrefixes() {
    assertThat(partner.get("/v1/me").json().getJsonArray("prefixes"))
        .containsExactly("acme-", "läden:");
  }

  @Test
  void logsEachExportSearchAndDeletionButNotWhatWasSought() {
    SaleApi sale = create("acme-logged");
    sale.buyShoe(BUYER, null).expect("201");
    String purchases = sale.path() + "/purchases";
    try (Log log = new Log()) {
      partner.get(purchases + "?status=held").expect("200");
      partner.withHeader("Accept", "text/csv").get(purchases + "?q=" + BUYER).expect("200");
      partner.get(purchases + "?buyer=" + BUYER).expect("200");
      boss.get("/v1/purchases?q=" + BUYER).expect("200");
      instance.api().get("/v1/purchases?q=" + BUYER).expect("401 unauthorized");
      partner.delete(foreign.path()).expect("403 forbidden");
      partner.delete(sale.path() + "?force=true").expect("204");

      assertThat(log.linesWith("Audit:"))
          .containsExactly(
              "INFO Audit: export key=acme sale=acme-logged status=200 code=ok",
              "INFO Audit: search key=acme sale=acme-logged status=200 code=ok",
              "INFO Audit: search key=admin sale=* status=200 code=ok",
              "INFO Audit: deletion key=acme sale=rival-acme-drop status=403 code=forbidden",
              "INFO Audit: deletion key=acme sale=acme-logged status=204 code=ok");
      assertThat(log.text()).doesNotContain("bob");
    }
  }

  private static List<String> pages(Api api, String uri, String list, String field) {
    List<String> found = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page = api.get(uri + cursor).expect("200");
      page.objects(list).forEach(entry -> found.add(entry.getString(field)));
      cursor = page.text("next") == null ? null : "&cursor=" + page.text("next");
    }
    return found;
  }

  private static SaleApi create(String id) {
    boss.put("/v1/sales/" + id, SHOES).expect("201");
    return boss.sale(id);
  }

  private static Answer call(Route route, String saleOrLock) {
    String uri =
        route.path().replace(":id", foreignPurchase.text("id")).replaceAll(":\\w+", saleOrLock);
    String query = route.operationId().equals("searchPurchases") ? "?q=" + BUYER : "";
    return partner.send(route.method(), uri + query, null).await();
  }
}
