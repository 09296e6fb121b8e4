package dev.stockade.fairness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A real drop's feed passes, and each way of doctoring it is caught at the event that it spoils.
 */
class FairnessAuditTest extends DoctoredFeed {
  // Where things stand in the feed of the drop below.
  private static final int CREATED = 1;
  private static final int HAT_BOUGHT_IN_PRESALE = 2;
  private static final int FIRST_JOIN = 3;
  private static final int OPENED = 7;
  private static final int DRAWN = 8;
  private static final int FIRST_TURN = 9;
  private static final int SECOND_TURN = 10;
  private static final int CANCELLED = 11;
  private static final int THIRD_TURN = 12;
  private static final int HAT_BOUGHT = 13;
  private static final int HAT_DOUBLED = 14;

  /** Four wait for two pairs, and one of the winners cancels. Hats are plentiful. */
  @BeforeEach
  void runADrop() {
    sale =
        Instance.shared(0)
            .newSale(
                """
                {'items':[{'sku':'shoe','stock':2},{'sku':'hat','stock':9}],'queue':{},
                 'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2999-01-01T00:00:00Z'}""");
    sale.buy("{'items':[{'sku':'hat'}],'presale':true}").expect("201");
    for (String buyer : List.of("ann", "bob", "zoë", "李")) {
      sale.buy("{'buyer':'" + buyer + "','items':[{'sku':'shoe'}],'wait':true}").expect("202");
    }
    sale.patch("{'opensAt':null,'presaleOpensAt':null}").expect("200");
    feed = sale.events();
    sale.api()
        .post(sale.path() + "/purchases/" + id(FIRST_TURN) + "/cancel", "{'force':true}")
        .expect("200");
    Answer hat = sale.buy("{'items':[{'sku':'hat'}]}").expect("201");
    sale.act("change", hat, "'items':[{'sku':'hat','quantity':2}]").expect("200");
    feed = new ArrayList<>(sale.events());
    assertThat(feed).hasSize(HAT_DOUBLED);
  }

  @Test
  void theCommandPassesAFairSaleAndShowsItsDraw() {
    JsonObject queue = sale.read().json().getJsonObject("queue");

    assertThat(audit(0))
        .contains("is fair at event 14: 3 turns and 3 other takings")
        .contains(queue.getString("seed"), queue.getString("commitment"));
  }

  @Test
  void theCommandNamesTurnsThatWereSwappedInRedisThoughTheCountsAddUp() {
    new Tampering(sale.id()).swapInEvents(FIRST_TURN, id(FIRST_TURN), id(SECOND_TURN));

    assertThat(audit(1))
        .contains("is consistent", "is NOT fair at event 9, purchase-held")
        .contains("went to purchase " + id(SECOND_TURN) + ", but was due to " + id(FIRST_TURN));
  }

  @Test
  void catchesAPurchaseThatPassedABuyer() {
    event(THIRD_TURN).putNull("previousStatus").getJsonObject("purchase").put("id", "newcomer");

    assertBreach(THIRD_TURN, "purchase newcomer passed");
  }

  @Test
  void catchesAReacquireThatPassedABuyerUnlessTheSaleHasClosed() {
    event(THIRD_TURN)
        .put("previousStatus", "expired")
        .getJsonObject("purchase")
        .put("id", "late")
        .put("status", "confirmed");
    assertBreach(THIRD_TURN, "purchase late passed");

    rulesAtOpening().put("closesAt", "2998-01-01T00:00:00Z");
    event(THIRD_TURN).put("at", "2999-01-01T00:00:00Z");
    assertThat(breach()).isNull();
  }

  @Test
  void catchesAChangeThatPassedABuyer() {
    event(HAT_DOUBLED).getJsonObject("purchase").put("items", cart("shoe", 1));
    feed.remove(THIRD_TURN - 1);
    renumber();

    assertBreach(HAT_DOUBLED - 1, "passed");
  }

  @Test
  void catchesAPlaceThatWasKeptThoughItsCartGrew() {
    JsonObject grown = event(THIRD_TURN).copy().put("previousItems", cart("shoe", 1));
    JsonArray shoeAndHat = cart("shoe", 1).addAll(cart("hat", 1));
    grown.getJsonObject("purchase").put("status", "waiting").put("items", shoeAndHat);
    event(THIRD_TURN).getJsonObject("purchase").put("items", shoeAndHat);
    feed.add(CANCELLED - 1, grown);
    renumber();

    assertBreach(THIRD_TURN + 1, "but was due to");
  }

  @Test
  void catchesAWrongSeed() {
    event(DRAWN).put("seed", "0".repeat(32));

    assertBreach(DRAWN, "but the commitment was");
  }

  @Test
  void catchesACommitmentThatWasReplacedToSuitAnotherSeed() {
    Draw chosen = new Draw("0".repeat(32));
    rulesAtOpening().getJsonObject("queue").put("commitment", chosen.commitment());
    event(DRAWN).put("seed", chosen.seed());

    assertBreach(OPENED, "the commitment was replaced");
  }

  @Test
  void catchesASecondDraw() {
    feed.add(CANCELLED - 1, event(DRAWN).copy());
    renumber();

    assertBreach(CANCELLED, "drawn already");
  }

  @Test
  void catchesALateEntryToTheDraw() {
    Collections.rotate(feed.subList(FIRST_JOIN - 1, OPENED), -1);
    renumber();

    assertBreach(OPENED, "entered the draw after the opening");
  }

  @Test
  void catchesAnOpeningThatWasTakenBackToLetMoreIntoTheDraw() {
    JsonObject paused = event(OPENED).copy();
    paused.getJsonObject("sale").put("paused", true);
    feed.addAll(FIRST_JOIN, List.of(event(OPENED).copy(), paused));
    renumber();

    assertBreach(FIRST_JOIN + 2, "while its draw was due");
  }

  @Test
  void catchesTurnsWithoutADraw() {
    feed.remove(DRAWN - 1);
    renumber();

    assertBreach(DRAWN, "before the draw");
  }

  @Test
  void catchesASecondTurn() {
    event(THIRD_TURN).put("purchase", event(FIRST_TURN).getJsonObject("purchase"));

    assertBreach(THIRD_TURN, "was not waiting");
  }

  @Test
  void catchesATurnForUnitsThatAreNotThere() {
    Collections.swap(feed, CANCELLED - 1, THIRD_TURN - 1);
    renumber();

    assertBreach(CANCELLED, "took more of shoe than there was");
  }

  @Test
  void catchesTurnsAndPurchasesPastMaxHeld() {
    rulesAtOpening().getJsonObject("queue").put("maxHeld", 2);
    assertBreach(SECOND_TURN, "2 were held, and maxHeld was 2");

    rulesAtOpening().getJsonObject("queue").put("maxHeld", 3);
    assertBreach(HAT_BOUGHT, "3 were held, and maxHeld was 3");
  }

  @Test
  void catchesATurnWhilePaused() {
    JsonObject pause = event(OPENED).copy();
    pause.getJsonObject("sale").put("paused", true);
    feed.add(THIRD_TURN - 1, pause);
    renumber();

    assertBreach(THIRD_TURN + 1, "while the sale was not open");
  }

  @Test
  void catchesAPresalePurchaseOutsideAPresale() {
    event(CREATED).getJsonObject("sale").putNull("presaleOpensAt");

    assertBreach(HAT_BOUGHT_IN_PRESALE, "while none ran");
  }

  @Test
  void catchesAMissingEvent() {
    feed.remove(FIRST_JOIN - 1);

    assertBreach(FIRST_JOIN + 1, "event 3 should have come here");
  }

  private JsonObject rulesAtOpening() {
    return event(OPENED).getJsonObject("sale");
  }
}
