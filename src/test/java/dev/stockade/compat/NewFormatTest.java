package dev.stockade.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sales that use what the release lacks, while an instance of it still runs. */
class NewFormatTest extends BothReleases {
  private static final String SHOES = "'items':[{'sku':'shoe','stock':1}]";
  private static final String RELEASED_SWEEP = "lastTurn";
  private static final Duration PROMISED = Duration.ofSeconds(2);

  @ParameterizedTest
  @ValueSource(
      strings = {
        SHOES + ",'queue':{}",
        SHOES + ",'limitCountsRefunded':true",
        SHOES + ",'presaleOpensAt':'2019-01-01T00:00:00Z','opensAt':'2020-01-01T00:00:00Z'",
        "'items':[{'sku':'floor','stock':1},{'sku':'shoe','stock':1,'uses':[{'sku':'floor'}]}]"
      })
  void theReleaseRefusesThemAndChangesNothing(String definition) {
    SaleApi sale = today.newSale("{" + definition + "}");

    assertTheReleaseRefuses(sale, sale.buyShoe("ann", "key").expect("201"));
  }

  @Test
  void anOrdinarySaleSellsThroughBothUntilItGetsAQueue() {
    SaleApi sale = released.newSale("{" + SHOES + "}").via(today);
    Answer hold = sale.via(released).buyShoe("ann", "key").expect("201");
    sale.buyShoe("bob", "key").expect("409 all-held");
    assertThat(formatOf(sale)).isEqualTo(1);

    sale.patch("{'queue':{}}").expect("200");
    Answer waiting = join(sale, "bob").expect("202");

    assertTheReleaseRefuses(sale, hold);
    sale.act("cancel", hold).expect("200");
    Wait.until("bob has his turn", () -> sale.read(waiting).text("status").equals("held"));
    sale.assertConsistent();
    released.newSale("{" + SHOES + "}").buyShoe("cy", "key").expect("201");
  }

  @Test
  void aPaymentRecordedAfterTheConfirmationStaysReadable() {
    SaleApi sale = today.newSale("{" + SHOES + "}");
    Answer purchase = sale.buyShoe("ann", "key").expect("201");
    sale.act("confirm", purchase).expect("200");

    sale.act("confirm", purchase, "'paymentReference':'p1'").expect("200");

    SaleApi old = sale.via(released);
    assertThat(old.read(purchase).expect("200").text("paymentReference")).isEqualTo("p1");
    assertThat(old.events()).hasSameSizeAs(sale.events());
    assertThat(old.counts("shoe")).isEqualTo("0/0/1");
    old.assertConsistent();
    assertThat(formatOf(sale)).isEqualTo(1);
  }

  /** The release's sweeper cannot help with such a sale, and must not be in the way. */
  @Test
  void turnsAndExpiryStayOnTime() {
    int buyers = 4;
    SaleApi sale = today.newSale("{" + SHOES + ",'paused':true,'queue':{'turnSeconds':1}}");
    for (int buyer = 0; buyer < buyers; buyer++) {
      join(sale, "buyer-" + buyer).expect("202");
    }

    sale.patch("{'paused':false}").expect("200");
    String sweeps = redis.call("keys", "stockade:*catalog*state").get(0).toString();
    Wait.until("the release sweeps", () -> redis.call("hget", sweeps, RELEASED_SWEEP) != null);
    Wait.until(
        "every turn has run out",
        () -> {
          // Released instances race for each sweep. At worst, one of them wins every time.
          redis.call("hset", sweeps, RELEASED_SWEEP, System.currentTimeMillis());
          return sale.events("purchase-expired").size() == buyers;
        });

    List<JsonObject> turns = sale.events("purchase-held");
    List<JsonObject> expiries = sale.events("purchase-expired");
    Instant freed = timeOf(sale.events("queue-drawn").get(0), "at");
    for (int turn = 0; turn < buyers; turn++) {
      assertThat(timeOf(turns.get(turn), "at")).isBetween(freed, freed.plus(PROMISED));
      Instant due = timeOf(turns.get(turn).getJsonObject("purchase"), "expiresAt");
      freed = timeOf(expiries.get(turn), "at");
      assertThat(freed).isBetween(due, due.plus(PROMISED));
    }
    sale.assertConsistent();
  }

  private void assertTheReleaseRefuses(SaleApi sale, Answer hold) {
    List<JsonObject> before = sale.events();
    SaleApi old = sale.via(released);

    assertThat(
            List.of(
                old.buyShoe("eve", "key"),
                old.act("confirm", hold),
                old.act("cancel", hold),
                old.read(hold),
                old.patch("{'paused':true}"),
                old.changeStock("{'items':[{'sku':'shoe','delta':1}]}"),
                released.put(sale.path(), "{" + SHOES + "}"),
                released.get(sale.path()),
                released.get(sale.path() + "/events"),
                released.get(sale.path() + "/audit"),
                released.get(sale.path() + "/purchases"),
                released.delete(sale.path() + "?force=true")))
        .extracting(Answer::outcome)
        .containsOnly("503 unavailable");
    assertThat(formatOf(sale)).isEqualTo(2);
    assertThat(sale.events()).isEqualTo(before);
  }

  private static Answer join(SaleApi sale, String buyer) {
    return sale.buy("{'buyer':'" + buyer + "','items':[{'sku':'shoe'}],'wait':true}");
  }

  private static Instant timeOf(JsonObject object, String member) {
    return Instant.parse(object.getString(member));
  }
}
