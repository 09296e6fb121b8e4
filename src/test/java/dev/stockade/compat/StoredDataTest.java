package dev.stockade.compat;

import static dev.stockade.compat.Additions.assertSameButForAdditions;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.compat.History.Request;
import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Lots;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a released jar has stored, today's code shows and answers alike, and goes on from. */
@Tag("compat")
class StoredDataTest {
  @AutoClose private final RedisServer redis = RedisServer.start();

  @Test
  void whatTheFirstReleaseStoredOpensWhole() {
    try (Released released = Released.start(Released.FIRST_JAR, redis.url())) {
      History ordinary = Histories.ordinary(released.api());
      upgrade(
          released.api(),
          List.of(ordinary),
          today -> assertHoldsGoOn(ordinary, ordinary.sale.via(today)));
    }
  }

  @Test
  void whatTheLastReleaseStoredOpensWhole() {
    try (Released released = Released.start(Released.JAR, redis.url(), "--keys=ann:admin:named")) {
      Api byAnn = released.api().withKey("named");
      History ordinary = Histories.ordinary(byAnn);
      History drawn = Histories.drawn(byAnn);
      History undrawn = Histories.undrawn(byAnn);
      assertThat(
              Stream.of(ordinary, drawn)
                  .flatMap(history -> history.sale.events().stream())
                  .map(event -> event.getString("type"))
                  .distinct())
          .as("every type of event in that release")
          .hasSize(13);

      upgrade(
          byAnn,
          List.of(ordinary, drawn, undrawn),
          today -> {
            assertHoldsGoOn(ordinary, ordinary.sale.via(today));
            assertPlacesAreKept(drawn, drawn.sale.via(today));
            assertSeedsAreKept(undrawn, undrawn.sale.via(today));
          });
    }
  }

  /** The released instance is left running, to show that it keeps its hands off. */
  private void upgrade(Api released, List<History> histories, Consumer<Api> goOn) {
    Map<Request, Answer> answers = new LinkedHashMap<>();
    Stream.concat(
            Stream.of(Request.get("/v1/sales")),
            histories.stream().flatMap(history -> history.probes().stream()))
        .forEach(probe -> answers.put(probe, probe.sendTo(released)));
    assertThat(answers.values()).extracting(Answer::status).isSubsetOf(200, 202, 409, 422);
    List<List<String>> exports = histories.stream().map(history -> export(history.sale)).toList();
    List<Integer> lengths =
        histories.stream().map(history -> history.sale.events().size()).toList();

    try (Instance instance =
        Instance.start(redis.url(), "--request-timeout-millis=30000", "--keys=ann:admin:named")) {
      Api today = instance.api().withKey("named");
      answers.forEach(
          (probe, answer) ->
              assertSameButForAdditions(probe.toString(), answer, probe.sendTo(today)));
      for (int i = 0; i < histories.size(); i++) {
        SaleApi sale = histories.get(i).sale.via(today);
        // New columns may follow the released ones.
        assertThat(export(sale))
            .zipSatisfy(exports.get(i), (row, old) -> assertThat(row + ",").startsWith(old + ","));
        assertRefusedBy(released, histories.get(i));
        assertThat(sale.events()).as("nothing was done twice").hasSize(lengths.get(i));
        sale.assertConsistent();
      }
      goOn.accept(today);
      histories.forEach(history -> assertSound(history.sale.via(today)));
    }
  }

  private static void assertRefusedBy(Api released, History history) {
    assertThat(history.probes())
        .extracting(probe -> probe.sendTo(released).status())
        .containsOnly(503);
    released.delete(history.sale.path() + "?force=true").expect("503 unavailable");
  }

  private static void assertHoldsGoOn(History history, SaleApi sale) {
    sale.act("confirm", history.purchases.get("bob")).expect("200");
    sale.act("confirm", history.purchases.get("eve"), "'reacquire':true").expect("200");
    erase(sale, history.purchases.get("Zoë"));
    assertThat(sale.events().toString())
        .doesNotContain("Zoë", "too small", "torn", "=pay,1")
        .contains("left");
  }

  /** Of those who wait for a kit, hal asked for more after the draw, and so went to the back. */
  private static void assertPlacesAreKept(History history, SaleApi sale) {
    sale.changeStock("{'items':[{'sku':'kit','delta':2}]}").expect("200");
    assertThat(
            Stream.of("gus", "ida", "hal")
                .map(buyer -> sale.read(history.purchases.get(buyer)).text("status")))
        .containsExactly("held", "held", "waiting");
    sale.changeStock("{'items':[{'sku':'shoe','delta':3}]}").expect("200");
    assertThat(
            Stream.of("bob", "di", "eve", "fay", "jo")
                .map(buyer -> sale.read(history.purchases.get(buyer)).text("status")))
        .containsExactly("held", "held", "held", "held", "waiting");
    sale.api()
        .post(URI.create(history.purchases.get("hal").text("waitUrl")).getPath() + "/leave", null)
        .expect("200");
    erase(sale, history.purchases.get("hal"));
  }

  private static void assertSeedsAreKept(History history, SaleApi sale) {
    JsonObject secret = sale.read().json().getJsonObject("queue");
    assertThat(secret.getString("seed")).isNull();
    sale.patch("{'paused':false}").expect("200");
    assertThat(Ids.commitment(sale.read().json().getJsonObject("queue").getString("seed")))
        .isEqualTo(secret.getString("commitment"));

    Answer ofFirstQueue = history.purchases.get("Zoë");
    erase(sale, ofFirstQueue);
    String firstSeed = sale.events("queue-drawn").get(0).getString("seed");
    assertThat(sale.events("purchase-waiting").get(0).encode())
        .contains(Lots.text(Lots.of(firstSeed, "Zoë", 1)));
  }

  private static void assertSound(SaleApi sale) {
    sale.assertConsistent();
    FairnessAudit fairness = new FairnessAudit();
    sale.events().forEach(fairness::replay);
    assertThat(fairness.breach()).isNull();
  }

  private static void erase(SaleApi sale, Answer purchase) {
    sale.api()
        .post(sale.path() + "/purchases/" + purchase.text("id") + "/erase", "{'force':true}")
        .expect("200");
  }

  private static List<String> export(SaleApi sale) {
    return sale.api()
        .withHeader("Accept", "text/csv")
        .get(sale.path() + "/purchases")
        .expect("200")
        .body()
        .lines()
        .toList();
  }
}
