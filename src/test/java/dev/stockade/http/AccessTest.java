package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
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
  private enum Access {
    ANYONE,
    SHOP,
    ADMIN
  }

  // Written out from the contract, so that a new route fails here until someone decides.
  private static final Map<Access, Set<String>> RULES =
      Map.of(
          Access.ANYONE,
              Set.of("livez", "readyz", "openapi", "docs", "docsFile", "console", "consoleFile"),
          Access.SHOP,
              Set.of(
                  "getSale",
                  "createPurchase",
                  "getPurchase",
                  "lookupPurchase",
                  "confirmPurchase",
                  "cancelPurchase",
                  "extendPurchase",
                  "refundPurchase",
                  "changePurchase",
                  "acquireLock",
                  "renewLock",
                  "releaseLock",
                  "getLock"),
          Access.ADMIN,
              Set.of(
                  "createSale",
                  "listSales",
                  "changeSale",
                  "changeStock",
                  "deleteSale",
                  "listPurchases",
                  "listPurchaseEvents",
                  "searchPurchases",
                  "listEvents",
                  "auditSale",
                  "metrics"));
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  @AutoClose
  private static final Instance KEYED =
      Instance.start(
          RedisServer.shared().url(),
          "--shop-keys",
          "old-shop, new-shop",
          "--admin-keys",
          "boss",
          "--request-timeout-millis",
          "30000");

  static Stream<Route> routes() {
    return Routes.all().stream();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void everyRouteHasARuleAndKeepsIt(Route route) {
    List<Access> rules =
        RULES.keySet().stream()
            .filter(rule -> RULES.get(rule).contains(route.operationId()))
            .toList();
    assertThat(rules).as("the rule for " + route.operationId()).hasSize(1);
    Access needed = rules.get(0);
    Api api = KEYED.api();

    for (Api stranger :
        List.of(
            api,
            api.withKey("bos"),
            api.withKey("boss,new-shop"),
            api.withHeader("Authorization", "boss"))) {
      assertThat(verdict(stranger, route))
          .isEqualTo(needed == Access.ANYONE ? "let in" : "401 unauthorized");
    }
    for (String key : List.of("old-shop", "new-shop")) {
      assertThat(verdict(api.withKey(key), route))
          .isEqualTo(needed == Access.ADMIN ? "403 forbidden" : "let in");
    }
    assertThat(verdict(api.withKey("boss"), route)).isEqualTo("let in");
  }

  @ParameterizedTest
  @MethodSource("routes")
  void withNoKeysNoRouteServesAnotherSitesPage(Route route) {
    Api api = Instance.shared(0);

    assertThat(verdict(api.withHeader("Origin", api.url()), route)).isEqualTo("let in");
    assertThat(verdict(api.withHeader("Origin", "https://shop.example"), route))
        .isEqualTo("403 forbidden");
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
  void onlyAnAdminKeyStandsInForAToken() {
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
