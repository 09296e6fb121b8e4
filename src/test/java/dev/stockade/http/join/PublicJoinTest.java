package dev.stockade.http.join;

import static dev.stockade.testkit.Passes.claims;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.stockade.config.ServeFlags;
import dev.stockade.fault.Deadline;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Passes;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** A browser joins a queue with a pass. */
class PublicJoinTest {
  private static final Passes.Key KEY = Passes.Key.ec("ec");
  private static final String DROP =
      "{'items':[{'sku':'shoe','stock':1,'name':'Trail shoe'},{'sku':'sock','stock':0},"
          + "{'sku':'box','stock':9,'capacityOnly':true}],'limitPerBuyer':1,"
          + "'queue':{'publicJoin':true,'title':'<Drop>','shopUrl':'https://shop.example/'}}";

  // A Redis of its own, so that its commands can be counted.
  private static RedisServer redis;
  private static Instance instance;
  private static String[] flags;

  private final Api browser = instance.api().withHeader("Origin", "https://shop.example");
  private final SaleApi sale = instance.api().newSale(DROP);
  private final String path = "/join/" + sale.id();

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Path keys = Files.writeString(folder.resolve("keys.json"), Passes.keySet(KEY.jwk()));
    flags =
        new String[] {
          "--public-port=0",
          "--event-loops=2",
          "--request-timeout-millis=30000",
          "--join-secret=" + Passes.SECRET,
          "--join-jwks=" + keys,
          "--join-issuer=" + Passes.ISSUER,
          "--join-audience=" + Passes.AUDIENCE
        };
    redis = RedisServer.start();
    instance = Instance.start(redis.url(), flags);
  }

  @AfterAll
  static void stop() {
    instance.close();
    redis.close();
  }

  @Test
  void aBuyerIsServedOrWaitsAndTheShopFindsTheirToken() {
    Answer ann = join("ann").expect("201");
    Answer bob = instance.publicSide().post(path, body(KEY.sign(claims("bob")))).expect("202");

    assertThat(ann.json().fieldNames()).containsExactly("status", "waitUrl");
    assertThat(List.of(ann.text("status"), bob.text("status"))).containsExactly("held", "waiting");
    assertThat(ann.headers().get("Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(browser.get(bob.text("waitUrl") + "/status").text("status")).isEqualTo("waiting");
    String id = purchasesOf("ann").get(0).getString("id");
    lookUp("bob", id).expect("404 purchase-not-found");
    sale.act("confirm", lookUp("ann", id).expect("200")).expect("200");
    assertThat(join("ann").expect("200").text("status")).isEqualTo("confirmed");
    sale.assertConsistent();
  }

  @Test
  void manyTapsMakeOnePurchaseWhateverTheCart() {
    join("rival");
    List<Answer> taps =
        Crowd.of(40, i -> browser.send(HttpMethod.POST, path, body(Passes.sign(claims("ann")))));

    assertThat(taps).map(Answer::outcome).containsOnly("200", "202").containsOnlyOnce("202");
    assertThat(taps).map(tap -> tap.text("waitUrl")).containsOnly(taps.get(0).text("waitUrl"));
    sale.patch("{'queue':{'joinClosesAt':'2020-01-01T00:00:00Z'}}").expect("200");
    for (String line : List.of("'sku':'sock'", "'sku':'shoe','quantity':9", "'sku':'none'")) {
      String cart = "{'pass':'" + Passes.sign(claims("ann")) + "','items':[{" + line + "}]}";
      assertThat(browser.post(path, cart).expect("200").text("waitUrl"))
          .isEqualTo(taps.get(0).text("waitUrl"));
    }
    assertThat(purchasesOf("ann")).hasSize(1);
    join("bob").expect("409 queue-closed");
  }

  @Test
  void aBuyerMayJoinAgainTenTimesInAll() {
    join("rival");
    for (int i = 0; i < 10; i++) {
      browser.post(join("ann").expect("202").text("waitUrl") + "/leave", null).expect("200");
    }

    join("ann").expect("429 too-many-purchases");
  }

  @Test
  void aBuyerWhoseTurnHasJustRunOutJoinsAnew() {
    sale.patch("{'holdSeconds':1}").expect("200");
    String first = join("ann").expect("201").text("waitUrl");

    Answer again = join("ann");
    for (Deadline soon = Deadline.in(Duration.ofSeconds(30)); again.status() == 200; ) {
      assertThat(soon.remainingMillis()).isPositive();
      again = join("ann");
    }

    assertThat(again.expect("201").text("waitUrl")).isNotEqualTo(first);
  }

  @Test
  void onlyThePassGivesWeightAndIdentities() {
    sale.patch("{'opensAt':'2999-01-01T00:00:00Z'}").expect("200");
    JsonObject own = JsonObject.of("sale", sale.id(), "weight", 3, "identities", List.of("Card"));
    JsonObject ann = body(Passes.sign(claims("ann").put("stockade", own)));

    for (String field : List.of("buyer", "weight", "identities", "presale", "reference")) {
      browser.post(path, ann.copy().put(field, "x")).expect("400 invalid-request");
    }
    ann.put("alternatives", List.of(List.of(JsonObject.of("sku", "sock"))));
    browser.post(path, ann).expect("202");

    JsonObject stored = purchasesOf("ann").get(0);
    assertThat(stored.getInteger("weight")).isEqualTo(3);
    assertThat(stored.getJsonArray("alternatives")).hasSize(1);
    browser
        .post(path, body(Passes.sign(claims("bob").put("stockade", own))))
        .expect("409 limit-exceeded");
  }

  @Test
  void aSaleWithoutPublicJoinLooksLikeNoSale() {
    JsonObject ann = body(Passes.sign(claims("ann")));
    for (String rules : List.of("", ",'queue':{}")) {
      String id = instance.api().newSale("{'items':[{'sku':'sock','stock':1}]" + rules + "}").id();

      assertThat(
              List.of(
                  browser.get("/join/" + id),
                  browser.post("/join/" + id, ann),
                  browser.post("/join/none", ann)))
          .map(Answer::body)
          .containsOnly(browser.get("/join/none").expect("404 sale-not-found").body());
    }
  }

  @Test
  void aBadPassNeedsNoRedis() {
    String nowhere = "redis://127.0.0.1:" + Ports.free();
    try (Instance alone = Instance.startUnready(nowhere, "--join-secret=" + Passes.SECRET)) {
      String expired = Passes.sign(claims("ann").put("exp", 1));

      Answer refused = alone.api().post(path, body(expired)).expect("401 invalid-pass");

      assertThat(refused.headers().get("Access-Control-Allow-Origin")).isEqualTo("*");
      assertThat(alone.api().post(path, "sku=shoe&pass=" + expired).status()).isEqualTo(401);
      Answer good = alone.api().post(path, "sku=shoe&pass=" + Passes.sign(claims("ann")));
      assertThat(good.status()).isEqualTo(503);
      assertThat(good.body()).contains("you will not be entered twice");
    }
    assertThat(Instance.shared(0).post(path, body("a.b.c")).expect("401 invalid-pass").body())
        .contains("--join-secret");
  }

  @Test
  void thePublicSeesWhatIsOnSaleAndNoMore() {
    Answer shown = browser.get(path).expect("200");

    String expected =
        "{'title':'<Drop>','saleState':'open','opensAt':null,'joinClosesAt':null,'commitment':'%s',"
            + "'items':[{'sku':'shoe','name':'Trail shoe','soldOut':false},"
            + "{'sku':'sock','name':null,'soldOut':true}]}";
    String commitment = sale.read().json().getJsonObject("queue").getString("commitment");
    assertThat(shown.body()).isEqualTo(expected.formatted(commitment).replace('\'', '"'));
    assertThat(shown.headers().get("Cache-Control")).isEqualTo("public, max-age=1");
    assertThat(shown.headers().get("Access-Control-Allow-Origin")).isEqualTo("*");
    sale.patch("{'paused':true}");
    Wait.until("it shows", () -> browser.get(path).text("saleState").equals("paused"));
  }

  @Test
  void aSaleIsReadOnceASecondWhateverTheQueryOrThePort() {
    long before = scriptCalls();
    Deadline reading = Deadline.in(Duration.ZERO);

    for (int i = 0; i < 200; i++) {
      (i % 2 == 0 ? browser : instance.publicSide()).get(path + "?n=" + i).expect("200");
    }

    // The sweeper runs scripts too.
    assertThat(scriptCalls() - before).isLessThan(50 + reading.elapsedMillis() / 50);
  }

  @Test
  void aPlainFormGetsThePageOrAPageThatExplains() {
    Api form =
        browser
            .withHeader("Content-Type", "application/x-www-form-urlencoded")
            .withHeader("Accept-Language", "de");
    sale.changeStock("{'items':[{'sku':'Größe 4&2','delta':1,'create':true}]}").expect("200");
    String ann = "pass=" + Passes.sign(claims("ann")) + "&sku=";

    Answer tooMany = form.post(path, ann + "shoe&quantity=2");
    Answer joined = form.post(path, ann + URLEncoder.encode("Größe 4&2", UTF_8)).expect("303");
    Answer expired = form.post(path, "sku=shoe&pass=" + Passes.sign(claims("bob").put("exp", 1)));

    assertThat(joined.headers().get("Location")).isEqualTo(join("ann").text("waitUrl"));
    assertThat(List.of(tooMany.status(), expired.status())).containsExactly(409, 401);
    assertThat(tooMany.body()).contains("pro Person", "&lt;Drop&gt;", "https://shop.example/");
    assertThat(expired.body()).contains("Anmeldung", "https://shop.example/");
    form.post(path, body(Passes.sign(claims("ann")))).expect("200");
  }

  @Test
  void noPassReachesTheLogOrAnAnswer() {
    String good = KEY.sign(claims("ann"));
    String claims = good.substring(good.indexOf('.'), good.lastIndexOf('.'));
    try (Log log = new Log()) {
      ((Logger) LoggerFactory.getLogger("dev.stockade")).setLevel(Level.TRACE);
      try (Instance talkative = Instance.start(redis.url(), flags)) {
        for (String pass : List.of(good, good + "A", "x" + good, good + "\"")) {
          assertThat(talkative.api().post(path, body(pass)).body()).doesNotContain(claims);
          assertThat(talkative.api().post(path, "sku=shoe&pass=" + pass).body())
              .doesNotContain(claims);
        }
      }

      log.await("joinQueue answered 401");
      assertThat(log.text()).doesNotContain(claims, Passes.SECRET);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --join-secret=hunter2                                                  | at least 32 bytes
          --join-jwks=keys.json --join-issuer=i                                  | --join-audience
          --join-jwks=missing.json --join-issuer=i --join-audience=a             | cannot be read
          --join-jwks=pom.xml --join-issuer=i --join-audience=a                  | not a JSON Web Key Set
          --join-jwks=http://login.example/k --join-issuer=i --join-audience=a   | https
          """)
  void aBadFlagIsNamed(String given, String cause) {
    ServeFlags parsed = CommandLine.populateCommand(new ServeFlags(), given.split(" "));

    assertThatThrownBy(parsed::passes)
        .hasMessageStartingWith(given.substring(0, given.indexOf('=')))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  private Answer join(String buyer) {
    return browser.post(path, body(Passes.sign(claims(buyer))));
  }

  private static JsonObject body(String pass) {
    return JsonObject.of("pass", pass, "items", List.of(JsonObject.of("sku", "shoe")));
  }

  private List<JsonObject> purchasesOf(String buyer) {
    return sale.api().get(sale.path() + "/purchases?buyer=" + buyer).objects("purchases");
  }

  private Answer lookUp(String buyer, String id) {
    return sale.api()
        .post(sale.path() + "/purchases/lookup", JsonObject.of("buyer", buyer, "id", id));
  }

  private static long scriptCalls() {
    return Long.parseLong(redis.info("cmdstat_evalsha").replaceAll("calls=|,.*", ""));
  }
}
