package dev.stockade.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.stockade.inventory.Ticket;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** The routes that a ticket opens. What the page does in a browser is tested in one. */
class WaitingPageTest {
  private final Api api = Instance.shared(0);
  private final SaleApi sale =
      api.newSale(
          "{'items':[{'sku':'shoe','stock':0}],"
              + "'queue':{'title':'Spring drop','checkoutUrl':'https://shop.example/pay?via=drop#top'}}");
  private final Answer ann =
      sale.buy(
              "{'buyer':'ann-private','reference':'order-private','items':[{'sku':'shoe'}],'wait':true}")
          .expect("202");
  private final String link = ann.text("waitUrl");

  @Test
  void theStatusFollowsThePurchaseAndSaysNothingOfTheBuyer() {
    Answer waiting = Instance.shared(1).get(link + "/status").expect("200");
    restock();
    Answer held = api.get(link + "/status").expect("200");

    assertThat(waiting.json().getMap())
        .containsEntry("status", "waiting")
        .containsEntry("title", "Spring drop")
        .containsEntry("saleState", "open")
        .containsEntry("checkoutUrl", null);
    assertThat(waiting.json().getJsonObject("place")).isEqualTo(ann.json().getJsonObject("place"));
    assertThat(held.text("expiresAt")).isEqualTo(sale.read(ann).text("expiresAt")).isNotNull();
    assertThat(held.text("checkoutUrl"))
        .isEqualTo(
            "https://shop.example/pay?via=drop&sale=%s&purchase=%s#top"
                .formatted(sale.id(), ann.text("id")));
    assertThat(
            waiting.body()
                + held.body()
                + api.get(link).body()
                + api.post(link + "/leave", null).body())
        .doesNotContain("private", ann.text("token"));
    assertThat(link + waiting.body()).doesNotContain(ann.text("id"));
  }

  @Test
  void eachOfACrowdsPollsGetsItsOwnPlaceThoughNoOneCallAnswersAll() {
    List<JsonObject> cart =
        IntStream.range(0, 10).mapToObj(n -> JsonObject.of("sku", "part-" + n)).toList();
    List<JsonObject> items = cart.stream().map(line -> line.copy().put("stock", 0)).toList();
    SaleApi kits = api.newSale(JsonObject.of("items", items, "queue", JsonObject.of()));
    List<Answer> joined =
        Crowd.of(
            200,
            i ->
                api.send(
                    HttpMethod.POST,
                    kits.path() + "/purchases",
                    JsonObject.of("buyer", "b" + i, "items", cart, "wait", true)));

    List<Answer> polls =
        Crowd.of(
            200, i -> api.send(HttpMethod.GET, joined.get(i).text("waitUrl") + "/status", null));

    assertThat(polls)
        .map(poll -> poll.expect("200").json().getJsonObject("place"))
        .isEqualTo(joined.stream().map(join -> join.json().getJsonObject("place")).toList());
  }

  @Test
  void thePageOfAnUnknownLinkRepeatsNothingOfIt() {
    Answer page = api.withHeader("Accept-Language", "es").get("/wait/" + "made-up".repeat(3_000));

    assertThat(page.status()).isEqualTo(404);
    assertThat(page.body()).contains("<html lang=\"es\">").doesNotContain("made-up");
    assertThat(api.get("/wait/made-up").body()).contains("<html lang=\"en\">");
  }

  @Test
  void aQueueWithNoWayToTheCheckoutGetsAWarning() {
    String plain = "{'items':[{'sku':'shoe','stock':1}]";
    SaleApi later = api.newSale(plain + "}");

    assertThat(
            List.of(
                api.put(sale.path() + "-2", plain + ",'queue':{}}"), later.patch("{'queue':{}}")))
        .allMatch(
            answer -> answer.json().getJsonArray("warnings").encode().contains("checkoutUrl"));
    assertThat(
            List.of(
                later.patch("{'paused':true}"),
                later.patch("{'queue':{'checkoutUrl':'https://shop.example/pay'}}"),
                later.patch("{'queue':null}")))
        .noneMatch(answer -> answer.expect("200").json().containsKey("warnings"));
  }

  @Test
  void aPresaleBuyerIsNotToldThatTheyCameAfterTheDraw() {
    String late = "<p id=\"late\" class=\"aside\">";
    SaleApi fans =
        api.newSale(
            "{'items':[{'sku':'shoe','stock':1}],'queue':{},"
                + "'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2999-01-01T00:00:00Z'}");
    String fan =
        fans.buy("{'buyer':'fan','items':[{'sku':'shoe'}],'wait':true,'presale':true}")
            .expect("201")
            .text("waitUrl");

    for (String change :
        List.of("{'paused':true}", "{'paused':false,'opensAt':'2021-01-01T00:00:00Z'}")) {
      fans.patch(change).expect("200");
      assertThat(api.get(fan).expect("200").body()).doesNotContain(late);
    }
    assertThat(api.get(link).body()).contains(late);
  }

  @Test
  void aBuyerWhoCameAfterTheDrawIsStillToldSoOnceTheWaitIsOver() {
    String late = "<p id=\"late\" class=\"aside\">";
    String join = "{'buyer':'%s','items':[{'sku':'shoe'}],'wait':true}";
    SaleApi drop =
        api.newSale(
            "{'items':[{'sku':'shoe','stock':1}],'queue':{},'opensAt':'2999-01-01T00:00:00Z'}");
    String early = drop.buy(join.formatted("early")).expect("202").text("waitUrl");
    api.post(early + "/leave", null).expect("200");
    drop.patch("{'opensAt':null}").expect("200");
    String served = drop.buy(join.formatted("served")).expect("201").text("waitUrl");
    String loser = drop.buy(join.formatted("loser")).expect("202").text("waitUrl");
    drop.patch("{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");

    assertThat(api.get(served).body()).contains(late);
    assertThat(api.get(loser).body()).contains("Not this time", late);
    assertThat(api.get(early).body()).doesNotContain(late);
  }

  @Test
  void leavingWorksOnlyWhileItWaits() {
    Answer bob = sale.buy("{'buyer':'bob','items':[{'sku':'shoe'}],'wait':true}");

    assertThat(api.post(link + "/leave", null).expect("200").text("status")).isEqualTo("cancelled");
    api.post(link + "/leave", null).expect("409 purchase-cancelled");
    restock();
    api.post(bob.text("waitUrl") + "/leave", null).expect("409 purchase-held");

    assertThat(sale.read(bob).text("status")).isEqualTo("held");
  }

  @Test
  void aFormIsSentBackToThePage() {
    // A page that sends no referrer sends no origin either.
    Api form = api.withHeader("Accept", "text/html,*/*;q=0.8").withHeader("Origin", "null");

    Answer answer = form.post(link + "/leave", null).expect("303");

    assertThat(answer.headers().get("Location")).isEqualTo(link.replace("/wait", ".."));
    assertThat(sale.read(ann).text("status")).isEqualTo("cancelled");
  }

  @Test
  void aWrongTicketOpensNothingAndAnyOriginMayLearnThat() {
    Api shop = api.withHeader("Origin", "https://shop.example");
    String altered = "/wait/" + (link.charAt(6) == 'A' ? 'B' : 'A') + link.substring(7);

    for (String wrong :
        List.of(
            altered,
            // The shop's checkout URL shows the id, which must not be enough to make a ticket.
            "/wait/" + Ticket.of(sale.id(), ann.text("id"), "another token").text(),
            link.substring(0, 30),
            "/wait/" + ann.text("id"),
            "/wait/" + ann.text("token"))) {
      Answer status = shop.get(wrong + "/status").expect("404 ticket-not-found");
      assertThat(status.headers().get("Access-Control-Allow-Origin")).isEqualTo("*");
      shop.post(wrong + "/leave", null).expect("404 ticket-not-found");
      Answer page = api.get(wrong);
      assertThat(page.status()).isEqualTo(404);
      assertThat(page.body()).contains("data-scene=\"unknown\"");
    }
    assertThat(
            shop.get(link + "/status").expect("200").headers().get("Access-Control-Allow-Origin"))
        .isEqualTo("*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          de-CH,de;q=0.9,en;q=0.8 | de | Zurzeit ausverkauft
          ja,en;q=0.2,FR;q=0.5    | fr | Épuisé pour le moment
          es-419                  | es | Agotado por ahora
          de;q=0,*                | en | Sold out for now
          ;;q=x,-                 | en | Sold out for now
          """)
  void speaksTheReadersLanguage(String accepted, String tag, String heading) {
    assertThat(api.withHeader("Accept-Language", accepted).get(link).expect("200").body())
        .contains("<html lang=\"" + tag + "\">", ">" + heading + "</h1>");
  }

  @Test
  void thePageIsSmallAndKeepsToItself() {
    JsonArray items = new JsonArray();
    JsonArray cart = new JsonArray();
    IntStream.range(0, 10)
        .mapToObj(n -> "靴".repeat(254) + n)
        .forEach(
            sku -> {
              items.add(JsonObject.of("sku", sku, "stock", 0));
              cart.add(JsonObject.of("sku", sku));
            });
    Answer full =
        api.newSale(JsonObject.of("items", items, "queue", JsonObject.of("title", "靴".repeat(255))))
            .buy(JsonObject.of("buyer", "ann", "items", cart, "wait", true));

    Answer page = api.withHeader("Accept-Language", "fr").get(full.text("waitUrl")).expect("200");

    assertThat(page.body().getBytes(UTF_8).length).isLessThan(35_000);
    assertThat(page.headers().get("Content-Security-Policy"))
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(page.headers().get("Referrer-Policy")).isEqualTo("no-referrer");
    assertThat(page.headers().get("Cache-Control")).isEqualTo("no-store");
    assertThat(page.headers().get("Set-Cookie")).isNull();
  }

  @Test
  void theLogoIsLoadedWithoutAReferrer() {
    sale.patch("{'queue':{'logoUrl':'https://cdn.example/logo.svg'}}").expect("200");

    assertThat(api.get(link).body())
        .contains("referrerpolicy=\"no-referrer\" src=\"https://cdn.example/logo.svg\"");
  }

  @Test
  void noTicketReachesTheLog() {
    try (Log log = new Log()) {
      ((Logger) LoggerFactory.getLogger("dev.stockade")).setLevel(Level.TRACE);
      try (Instance talkative = Instance.start(RedisServer.shared().url())) {
        talkative.api().get(link);
        talkative.api().get(link + "/status");
        talkative.api().post(link + "/leave", null);
        talkative.api().post(link + "/leave", null);
      }

      log.await("waitLeave answered 409");
      assertThat(log.text()).doesNotContain(link.substring("/wait/".length()));
    }
  }

  private void restock() {
    sale.changeStock("{'items':[{'sku':'shoe','delta':1}]}").expect("200");
  }
}
