package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.OpenApi;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tries every route on a sale with purchases in every state, with whatever a reader could know. */
class ReaderTest {
  private static final String LOCK = "stocktaking";
  private static final String CART = "'items':[{'sku':'shoe'}]";

  @AutoClose
  private final Instance instance =
      Instance.start(
          RedisServer.shared().url(),
          "--keys",
          "warehouse:reader:reads,ann:support:helps,zoe:admin:rules",
          "--key-prefix",
          "reader-" + Ids.random(),
          "--request-timeout-millis",
          "30000");

  private final Api admin = instance.api().withKey("rules");
  private final SaleApi sale = admin.newSale("{'items':[{'sku':'shoe','stock':2}],'queue':{}}");
  private final List<Answer> purchases = new ArrayList<>();
  private final List<String> secrets = new ArrayList<>();

  ReaderTest() {
    sale.act("cancel", buy("ann", "201")).expect("200");
    sale.act("confirm", buy("bob", "201")).expect("200");
    buy("cy", "201");
    buy("di", "202");
    secrets.add(
        admin
            .post("/v1/locks/" + LOCK + "/acquire", "{'ttlMillis':600000}")
            .expect("200")
            .text("token"));
  }

  @Test
  void aReaderChangesNothingAndSeesNoToken() {
    String before = everythingStored();

    String seen = everythingSeenBy("reads");

    assertThat(seen).contains(purchases.stream().map(purchase -> purchase.text("id")).toList());
    assertThat(seen).doesNotContain(secrets).doesNotContain("\"token\":", "\"waitUrl\":");
    assertThat(everythingStored()).isEqualTo(before);
  }

  @Test
  void supportSeesNoTokenEither() {
    assertThat(everythingSeenBy("helps")).doesNotContain(secrets);
  }

  @Test
  void theSameWalkDoesShowAnAdminTheTokensAndChangesThings() {
    String before = everythingStored();

    assertThat(everythingSeenBy("rules"))
        .contains(purchases.get(3).text("token"), purchases.get(3).text("waitUrl"));
    assertThat(everythingStored()).isNotEqualTo(before);
  }

  private Answer buy(String buyer, String outcome) {
    Answer purchase = sale.via(admin.withIdempotencyKey("key")).buy(order(buyer)).expect(outcome);
    purchases.add(purchase);
    secrets.add(purchase.text("token"));
    secrets.add(purchase.text("waitUrl").replaceFirst(".*/", ""));
    return purchase;
  }

  private static String order(String buyer) {
    return "{'buyer':'" + buyer + "','wait':true," + CART + "}";
  }

  private String everythingStored() {
    Answer lock = admin.get("/v1/locks/" + LOCK);
    return admin.get(sale.path() + "/events").body()
        + admin.get("/v1/sales").objects("sales").size()
        + lock.json().getValue("fence");
  }

  private String everythingSeenBy(String key) {
    Api api = instance.api().withKey(key).withIdempotencyKey("key");
    StringBuilder seen = new StringBuilder();
    for (Route route : Routes.all()) {
      boolean reads = route.method().equals(HttpMethod.GET);
      for (String path : paths(route)) {
        List<Answer> answers = new ArrayList<>();
        if (reads) {
          answers.add(api.withHeader("Accept", "text/csv").get(path));
          Stream.of("", "?q=di", "?status=waiting", "?unknown")
              .forEach(query -> answers.add(api.get(path + query)));
        } else {
          bodies(route).forEach(body -> answers.add(api.send(route.method(), path, body).await()));
          answers.add(api.send(route.method(), path + "?force=true", null).await());
        }
        // The API's description speaks of tokens, and knows none.
        answers.stream()
            .filter(answer -> !route.operationId().equals("openapi"))
            .forEach(answer -> seen.append(answer.headers()).append(answer.body()));
      }
    }
    return seen.toString();
  }

  /** A purchase's id stands in for any parameter that a reader cannot know. */
  private List<String> paths(Route route) {
    String path = route.path().replace("/v1/sales/:sale", sale.path()).replace(":name", LOCK);
    return purchases.stream()
        .map(purchase -> path.replaceAll(":\\w+|\\*", purchase.text("id")))
        .distinct()
        .toList();
  }

  private static List<String> bodies(Route route) {
    String example =
        OpenApi.DESCRIPTION.operations().stream()
            .filter(operation -> operation.id().equals(route.operationId()))
            .map(
                operation ->
                    operation
                        .node()
                        .at("/requestBody/content/application~1json/example")
                        .toString())
            .findAny()
            .orElseThrow();
    return List.of(
        order("di"),
        "{'buyer':'di','idempotencyKey':'key'}",
        "{'token':'guess'}",
        "{'force':true}",
        "{'force':true,'seconds':900}",
        "{'force':true,'restock':true}",
        "{'force':true," + CART + "}",
        example);
  }
}
