package dev.stockade.fairness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** As {@link FairnessAuditTest}, for a sale with weights, alternatives, two draws and an end. */
class RaffleAuditTest extends DoctoredFeed {
  private static final String PAST = "2020-01-01T00:00:00Z";
  private static final String FUTURE = "2999-01-01T00:00:00Z";

  // With this seed Bob's lot beats Ann's first, but not the best of her twenty.
  private static final Draw FIRST_DRAW = new Draw("00112233445566778899aabbccddeeff");

  // Where things stand in the feed of the raffle below.
  private static final int CREATED = 1;
  private static final int ANN_JOINS = 2;
  private static final int BOB_JOINS = 3;
  private static final int CY_JOINS = 4;
  private static final int OPENED = 5;
  private static final int DRAWN = 6;
  private static final int ANNS_TURN = 7;
  private static final int BOBS_TURN = 8;
  private static final int POSTPONED = 9;
  private static final int DI_JOINS = 10;
  private static final int RESTOCKED = 11;
  private static final int REOPENED = 12;
  private static final int DRAWN_AGAIN = 13;
  private static final int CYS_TURN = 14;
  private static final int ENDED = 15;
  private static final int DI_LOSES = 16;

  /** Ann gets the red pair, and Bob his second choice. Cy waits for a hat, and then so does Di. */
  @BeforeEach
  void runARaffle() {
    sale =
        Instance.shared(0)
            .newSale(
                """
                {'items':[{'sku':'red','stock':1},{'sku':'blue','stock':1},{'sku':'hat','stock':0}],
                 'opensAt':'2999-01-01T00:00:00Z','queue':{'turnSeconds':0}}""");
    new Tampering(sale.id()).replaceSeed(FIRST_DRAW.seed(), FIRST_DRAW.commitment());
    String either = "'items':[{'sku':'red'}],'alternatives':[[{'sku':'blue'}]]";
    join("ann", either + ",'weight':20");
    join("bob", either);
    join("cy", "'items':[{'sku':'hat'}]");
    sale.patch("{'opensAt':null}").expect("200");
    sale.patch("{'opensAt':'" + FUTURE + "'}").expect("200");
    join("di", "'items':[{'sku':'hat'}],'weight':20");
    sale.changeStock("{'items':[{'sku':'hat','delta':1}]}").expect("200");
    sale.patch("{'opensAt':null}").expect("200");
    sale.patch("{'queue':{'endsAt':'" + PAST + "'}}").expect("200");
    readFeed();
    assertThat(feed).hasSize(DI_LOSES);
    assertThat(breach()).isNull();
  }

  @Test
  void catchesAWeightThatWasDoctoredEverywhere() {
    Stream.of(ANN_JOINS, ANNS_TURN).forEach(seq -> purchase(seq).remove("weight"));

    assertBreach(ANNS_TURN, "but was due to " + id(BOB_JOINS));
  }

  @Test
  void catchesAWeightThatChangedOrIsTooLarge() {
    purchase(BOBS_TURN).put("weight", 2);
    assertBreach(BOBS_TURN, "has the weight 2, but joined with 1");

    purchase(ANN_JOINS).put("weight", 21);
    assertBreach(ANN_JOINS, "has the weight 21");
  }

  @Test
  void catchesASecondChoiceThatWasGivenWhileTheFirstFitted() {
    purchase(ANNS_TURN).put("items", cart("blue", 1));
    assertBreach(ANNS_TURN, "had waited for another cart");

    purchase(ANNS_TURN).put("choice", 1);
    assertBreach(ANNS_TURN, "got choice 1, but choice 0 was the first that fitted");
  }

  @Test
  void catchesATurnAfterTheEnd() {
    queueAt(REOPENED).put("endsAt", PAST);

    assertBreach(CYS_TURN, "got a turn after the queue had ended");
  }

  @Test
  void catchesAWaiterWhoWasSparedByMovingTheEndLater() {
    queueAt(POSTPONED).put("endsAt", event(RESTOCKED).getString("at"));
    event(DI_JOINS).put("at", PAST);
    event(POSTPONED).put("at", PAST);

    assertBreach(CYS_TURN, "got a turn after the queue had ended");
  }

  @Test
  void catchesACancellationByAnEndThatHadNotCome() {
    queueAt(ENDED).put("endsAt", FUTURE);

    assertBreach(DI_LOSES, "by an end that had not come");
  }

  @Test
  void catchesAJoinAfterJoiningClosedOrTheQueueEnded() {
    queueAt(CREATED).put("joinClosesAt", PAST);
    assertBreach(ANN_JOINS, "joined after joining had closed");

    queueAt(CREATED).putNull("joinClosesAt").put("endsAt", PAST);
    assertBreach(ANN_JOINS, "joined after the queue had ended");
  }

  @Test
  void catchesASecondDrawThatPassedAnEarlierWaiter() {
    purchase(CYS_TURN).put("id", id(DI_JOINS)).put("weight", 20);

    assertBreach(CYS_TURN, "but was due to " + id(CY_JOINS));
  }

  @Test
  void catchesANewSeedWithoutANewOpening() {
    event(POSTPONED).getJsonObject("sale").putNull("opensAt").put("paused", true);

    assertBreach(POSTPONED, "the commitment was replaced");
  }

  @Test
  void catchesASeedThatIsUsedAgainOnceItIsPublic() {
    feed.remove(CY_JOINS - 1);
    JsonObject withoutQueue = event(POSTPONED - 1).copy();
    withoutQueue.getJsonObject("sale").putNull("queue");
    feed.add(POSTPONED - 2, withoutQueue);
    renumber();
    queueAt(POSTPONED).put("commitment", FIRST_DRAW.commitment());

    assertBreach(POSTPONED, "a seed that was public already");
  }

  @Test
  void catchesATurnForAPausedItemAndExpectsTheNextChoice() {
    event(OPENED)
        .getJsonObject("sale")
        .put("items", JsonArray.of(JsonObject.of("sku", "red", "paused", true)));
    assertBreach(ANNS_TURN, "got red while it was paused");

    purchase(ANNS_TURN).put("items", cart("blue", 1)).put("choice", 1);
    assertBreach(BOBS_TURN, "took more of blue than there was");
  }

  @Test
  void catchesAnExchangeThatPassedABuyerUnlessTheSaleHasClosed() {
    JsonObject exchange = event(ANNS_TURN).copy();
    exchange.put("previousStatus", "confirmed").put("previousItems", cart("red", 1));
    exchange.put("at", FUTURE).getJsonObject("purchase").put("items", cart("hat", 1));
    feed.subList(CYS_TURN - 1, feed.size()).clear();
    feed.add(exchange);
    renumber();
    assertBreach(CYS_TURN, "passed " + id(CY_JOINS));

    event(REOPENED).getJsonObject("sale").put("closesAt", FUTURE);
    assertThat(breach()).isNull();
  }

  @Test
  void catchesABlockThatCancelledAConfirmedPurchase() {
    JsonObject blocked = event(ANNS_TURN).copy().put("previousStatus", "confirmed");
    blocked.put("cause", "blocked").getJsonObject("purchase").put("status", "cancelled");
    feed.add(blocked);
    renumber();

    assertBreach(DI_LOSES + 1, "which was confirmed");
  }

  @Test
  void trustsTheLotOfAnErasedPurchaseButStillHoldsItToThatLot() {
    sale.api()
        .post(sale.path() + "/purchases/" + id(ANN_JOINS) + "/erase", "{'force':true}")
        .expect("200");
    readFeed();
    assertThat(breach()).isNull();

    event(ANN_JOINS).put("lot", "ffffffffffff");
    assertBreach(ANNS_TURN, "but was due to " + id(BOB_JOINS));

    event(ANN_JOINS).remove("lot");
    assertBreach(DRAWN, "neither a buyer nor a lot");
  }

  @Test
  void theCommandSaysWhatItCouldNotJudge() {
    sale =
        Instance.shared(0)
            .newSale("{'items':[{'sku':'hat','stock':1}],'paused':true,'queue':{'turnSeconds':0}}");
    Answer ann = join("ann", "'items':[{'sku':'hat'}]");
    join("bot", "'items':[{'sku':'hat'}]");
    sale.api().post(sale.path() + "/blocks", "{'buyers':['bot']}").expect("200");
    sale.patch("{'paused':false}").expect("200");
    sale.api()
        .post(sale.path() + "/purchases/" + ann.text("id") + "/erase", "{'force':true}")
        .expect("200");

    assertThat(audit(0))
        .contains("erased purchases, taken on trust: 1", "that blocks cancelled: 1")
        .doesNotContain("Later openings", "yet to cancel");
  }

  @Test
  void catchesAnOpeningWithNoDrawUnlessToldThatAnEarlierReleaseMadeIt() {
    Stream.of(POSTPONED, REOPENED)
        .forEach(seq -> queueAt(seq).put("commitment", FIRST_DRAW.commitment()));
    event(DI_LOSES).putNull("cause");
    feed.remove(ENDED - 1);
    feed.remove(DRAWN_AGAIN - 1);
    renumber();
    assertBreach(POSTPONED, "with no new draw");
    FairnessAudit audit = new FairnessAudit(true);

    feed.forEach(audit::replay);

    assertThat(audit.breach()).isNull();
    assertThat(audit.caveats()).isEqualTo(new FairnessAudit.Caveats(0, 0, 1, 0));
  }

  private Answer join(String buyer, String members) {
    return sale.buy("{'buyer':'" + buyer + "','wait':true," + members + "}").expect("202");
  }

  private void readFeed() {
    feed = new ArrayList<>(sale.events());
    queueAt(CREATED).put("commitment", FIRST_DRAW.commitment());
  }

  private JsonObject queueAt(int seq) {
    return event(seq).getJsonObject("sale").getJsonObject("queue");
  }
}
