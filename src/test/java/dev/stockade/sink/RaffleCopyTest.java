package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A whole raffle with an erasure, as it reaches PostgreSQL and as the audit sees it there. */
class RaffleCopyTest {
  private static final String LATER = "'opensAt':'2126-01-01T00:00:00Z'";
  private static final String RAFFLE =
      """
      {'items':[{'sku':'floor','stock':9,'capacityOnly':true},{'sku':'shoe','stock':0,'name':'Shoe'},
        {'sku':'boot','stock':1,'uses':[{'sku':'floor'}]}],'queue':{'message':'Hi'},%s}"""
          .formatted(LATER);

  @AutoClose private final Rig rig = new Rig();
  private final SaleApi sale = rig.api.newSale(RAFFLE);

  @ParameterizedTest(name = "a page for each step: {0}")
  @ValueSource(booleans = {true, false})
  void everyStepIsCopiedAndTheErasedTextIsNot(boolean stepByStep) {
    Runnable step = stepByStep ? () -> rig.assertCopied(sale) : () -> {};
    if (stepByStep) {
      rig.startSink();
    }
    Answer winner = join("private-1", ",'weight':2,'alternatives':[[{'sku':'boot'}]]");
    join("bot", "");
    step.run();
    rig.api.post(sale.path() + "/blocks", "{'buyers':['bot'],'reason':'too quick'}").expect("200");
    sale.patch("{'opensAt':null}").expect("200");
    step.run();
    sale.act("confirm", winner, "'paymentReference':'private-2'").expect("200");
    sale.changeStock("{'items':[{'sku':'hat','delta':1,'create':true,'name':'Hat'}]}")
        .expect("200");
    sale.via(rig.api.withIdempotencyKey("swap"))
        .act("exchange", winner, "'items':[{'sku':'hat'}],'reason':'private-3'")
        .expect("200");
    sale.patch("{" + LATER + ",'items':[{'sku':'shoe','name':null}]}").expect("200");
    Answer loser = join("loser", "");
    step.run();
    erase(winner);
    sale.act("refund", winner, "'restock':true,'reason':'private-4'").expect("200");
    sale.patch("{'opensAt':null}").expect("200");
    sale.patch("{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");
    Wait.until(
        "the queue has ended",
        () -> sale.read().json().getJsonObject("queue").getLong("waiting") == 0);
    if (!stepByStep) {
      rig.startSink();
    }

    rig.assertCopied(sale);
    assertThat(everything()).doesNotContain("private-").contains("too quick", loser.text("id"));
    assertThat(
            rig.database.lines(
                """
                SELECT buyer, status, cause, weight, choice, erased, sku FROM stockade.purchases
                JOIN stockade.purchase_items ON purchase = id ORDER BY buyer
                """))
        .containsExactly(
            "bot|cancelled|blocked|1|null|false|shoe",
            "loser|cancelled|queue-ended|1|null|false|shoe",
            "null|refunded|null|2|1|true|hat");
    assertThat(
            rig.database.lines(
                "SELECT sku, name, capacity_only, available, wanted FROM stockade.items ORDER BY sku"))
        .containsExactly(
            "boot|null|false|1|0",
            "floor|null|true|9|0",
            "hat|Hat|false|1|0",
            "shoe|null|false|0|0");
    assertThat(
            rig.database.lines(
                "SELECT DISTINCT event->>'seed' FROM stockade.events WHERE type = 'queue-drawn'"))
        .hasSize(2);
  }

  @Test
  void theAuditNamesErasedTextThatIsStillThereAndDoesNotQuoteIt() {
    Answer purchase = cancelled();
    Rig.RunningSink sink = rig.startSink();
    erase(purchase);
    rig.assertCopied(sale);
    sink.stop();
    rig.backUp();

    Map.of(
            "purchases SET reference = 'private'", "its row in purchases",
            "events SET reason = 'private' WHERE seq = 3", "event 3",
            "events SET event = jsonb_set(event, '{reason}', '\"private\"') WHERE seq = 4",
                "event 4",
            "events SET event = jsonb_set(event, '{purchase,buyer}', '\"private\"') WHERE seq = 2",
                "event 2")
        .forEach(
            (damage, place) -> {
              rig.restore();
              rig.database.query("UPDATE stockade." + damage);
              assertThat(findings())
                  .containsExactly(
                      "purchase "
                          + purchase.text("id")
                          + " is erased in Redis, but not in "
                          + place);
            });
  }

  @Test
  void anErasureAfterTheSnapshotIsNoDifference() {
    Answer purchase = cancelled();
    Rig.RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    sink.stop();

    erase(purchase);

    assertThat(findings()).containsExactly("Redis has reached event 4: is a sink running?");
  }

  @Test
  void fieldsThatAnEarlierReleaseDidNotCopyAreNoDifference() {
    Rig.RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    sink.stop();

    rig.database.query(
        "UPDATE stockade.sales SET rules = rules #- '{queue,publicJoin}' #- '{pausedBy}'");
    rig.database.query("UPDATE stockade.events SET event = event #- '{sale,queue,publicJoin}'");
    assertThat(findings()).isEmpty();

    rig.database.query("UPDATE stockade.sales SET rules = rules #- '{queue,message}'");
    assertThat(findings()).singleElement().asString().contains("rules.queue.message is null");
  }

  private Answer join(String buyer, String more) {
    return sale.buy("{'buyer':'" + buyer + "','wait':true,'items':[{'sku':'shoe'}]" + more + "}")
        .expect("202");
  }

  private Answer cancelled() {
    Answer purchase = join("private-1", "");
    sale.act("cancel", purchase, "'reason':'private-2'").expect("200");
    return purchase;
  }

  private void erase(Answer purchase) {
    rig.api
        .post(sale.path() + "/purchases/" + purchase.text("id") + "/erase", "{'force':true}")
        .expect("200");
  }

  private String everything() {
    return rig.database.lines("SELECT schema_to_xml('stockade', true, false, '')::text").get(0);
  }

  private List<String> findings() {
    try {
      return new CopyAudit(path -> rig.api.get(path).json(), sale.id())
          .run(PostgresUrl.parse(rig.database.url()), Duration.ZERO)
          .listed();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
