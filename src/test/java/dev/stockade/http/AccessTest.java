package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Who may call what: by key, and by Host and Origin where no keys are set. */
class AccessTest {
  private static final String ANYONE = "stranger shop reader support admin";
  // Written out from the contract, so that a new route fails here until someone decides.
  private static final Map<String, Set<String>> RULES =
      Map.of(
          ANYONE,
          Set.of(
              "livez",
              "readyz",
              "openapi",
              "docs",
              "docsFile",
              "console",
              "consoleFile",
              "getPublicSale",
              "joinQueue",
              "waitPage",
              "waitWorker",
              "waitStatus",
              "waitLeave"),
          "shop reader support admin",
          Set.of("getMe", "getSale", "getPurchase", "sendBatch"),
          "shop support admin",
          Set.of("cancelPurchase", "extendPurchase", "refundPurchase", "exchangePurchase"),
          "shop admin",
          Set.of(
              "createPurchase",
              "lookupPurchase",
              "confirmPurchase",
              "changePurchase",
              "acquireLock",
              "renewLock",
              "releaseLock",
              "getLock"),
          "reader support admin",
          Set.of(
              "listSales",
              "listPurchases",
              "searchPurchases",
              "listPurchaseEvents",
              "listEvents",
              "getCopyProgress",
              "auditSale"),
          "admin",
          Set.of(
              "createSale",
              "changeSale",
              "changeStock",
              "deleteSale",
              "erasePurchase",
              "blockBuyers",
              "metrics"));
  private static final Map<String, String> ROLE_OF_KEY =
      Map.of(
          "old-shop",
          "shop",
          "new-shop",
          "shop",
          "boss",
          "admin",
          "till:key",
          "shop",
          "wh-key",
          "reader",
          "ann-key",
          "support",
          "zoe-key",
          "admin");
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  @AutoClose
  private static final Instance KEYED =
      Instance.start(
          RedisServer.shared().url(),
          "--shop-keys",
          "old-shop, new-shop",
          "--admin-keys",
          "boss",
          "--keys",
          "till:shop:till:key, warehouse:reader:wh-key, ann:support:ann-key, zoë:admin:zoe-key",
          "--request-timeout-millis",
          "30000");

  static Stream<Route> routes() {
    return Routes.all().stream();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void everyRouteHasARuleAndKeepsIt(Route route) {
    List<String> rules =
        RULES.keySet().stream()
            .filter(rule -> RULES.get(rule).contains(route.operationId()))
            .toList();
    assertThat(rules).as("the rule for " + route.operationId()).hasSize(1);
    String letIn = rules.get(0);
    Api api = KEYED.api();

    for (Api stranger :
        List.of(
            api,
            api.withKey("bos"),
            api.withKey("boss,new-shop"),
            api.withHeader("Authorization", "boss"))) {
      assertThat(verdict(stranger, route))
          .isEqualTo(letIn.equals(ANYONE) ? "let in" : "401 unauthorized");
    }
    ROLE_OF_KEY.forEach(
        (key, role) ->
            assertThat(verdict(api.withKey(key), route))
                .as(role)
                .isEqualTo(letIn.contains(role) ? "let in" : "403 forbidden"));
  }

  @ParameterizedTest
  @CsvSource({
    "new-shop, shop, shop",
    "boss, admin, admin",
    "till:key, till, shop",
    "wh-key, warehouse, reader",
    "ann-key, ann, support",
    "zoe-key, zoë, admin"
  })
  void aKeyLearnsItsNameAndRole(String key, String name, String role) {
    assertThat(KEYED.api().withKey(key).get("/v1/me").expect("200").json())
        .isEqualTo(JsonObject.of("name", name, "role", role, "prefixes", JsonArray.of()));
  }

  @Test
  void withNoKeysEverybodyIsTheAdmin() {
    assertThat(Instance.shared(0).get("/v1/me").expect("200").json())
        .isEqualTo(JsonObject.of("name", "admin", "role", "admin", "prefixes", JsonArray.of()));
  }

  @Test
  void supportForcesWhatHelpsABuyerButConfirmsNothing() {
    Api support = KEYED.api().withKey("ann-key");
    SaleApi sale = KEYED.api().withKey("boss").newSale(SHOES);
    Answer paid = sale.buyShoe("bob", null).expect("201");
    sale.act("confirm", paid).expect("200");
    String purchases = sale.path() + "/purchases/";
    String held = purchases + sale.buyShoe("cy", null).expect("201").text("id");

    support.post(held + "/confirm", "{'force':true}").expect("403 forbidden");
    support
        .post(held + "/change", "{'force':true,'items':[{'sku':'shoe'}]}")
        .expect("403 forbidden");
    support.post(held + "/extend", "{'force':true,'seconds':900}").expect("200");
    support.post(held + "/cancel", "{'force':true}").expect("200");
    support
        .post(purchases + paid.text("id") + "/refund", "{'force':true,'restock':true}")
        .expect("200");

    assertThat(sale.counts("shoe")).isEqualTo("10/0/0");
    assertThat(sale.events().stream().map(event -> event.getString("actor", "nobody")))
        .containsExactly("admin", "admin", "admin", "admin", "ann", "ann", "ann");
  }

  @ParameterizedTest
  @MethodSource("routes")
  void withNoKeysOnlyThePublicRoutesServeAnotherSitesPage(Route route) {
    Api api = Instance.shared(0);

    assertThat(verdict(api.withHeader("Origin", api.url()), route)).isEqualTo("let in");
    assertThat(verdict(api.withHeader("Origin", "https://shop.example"), route))
        .isEqualTo(route.path().matches("/(wait|join)/.*") ? "let in" : "403 forbidden");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8080, 200",
    "127.0.0.1, 200",
    "[::1]:80, 200",
    "shop.example, 403",
    "127.0.0.1.shop.example, 403",
    "localhost.shop.example:8080, 403"
  })
  void withNoKeysHostMustBeLoopback(String host, int status) throws IOException {
    String request = "GET /v1/sales HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";

    assertThat(Wire.exchange(Instance.shared(0), request)).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void aShopKeyDoesNotStandInForAToken() {
    Api admin = KEYED.api().withKey("boss");
    Api shop = KEYED.api().withKey("new-shop");
    SaleApi sale = admin.newSale(SHOES).via(shop);
    String cancel =
        sale.path()
            + "/purchases/"
            + sale.buyShoe("ann", null).expect("201").text("id")
            + "/cancel";

    shop.post(cancel, "{'force':true}").expect("403 forbidden");
    assertThat(sale.counts("shoe")).isEqualTo("9/1/0");

    admin.post(cancel, "{'force':true}").expect("200");
    assertThat(sale.counts("shoe")).isEqualTo("10/0/0");
  }

  @Test
  void aRefusedRequestChangesNothing() {
    Api admin = KEYED.api().withKey("boss");
    SaleApi sale = admin.newSale(SHOES);

    Answer refused = sale.via(KEYED.api()).buyShoe("ann", null).expect("401 unauthorized");
    KEYED.api().withKey("new-shop").delete(sale.path()).expect("403 forbidden");

    assertThat(refused.headers().get("WWW-Authenticate")).isEqualTo("Bearer");
    assertThat(sale.events()).hasSize(1);
  }

  private static String verdict(Api api, Route route) {
    Answer answer =
        api.send(route.method(), route.path().replaceAll(":\\w+|\\*", "absent"), null).await();
    return answer.status() == 401 || answer.status() == 403 ? answer.outcome() : "let in";
  }
}
