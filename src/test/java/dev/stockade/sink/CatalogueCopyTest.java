package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queues, changed carts, items that use others and staff, as they reach PostgreSQL. */
class CatalogueCopyTest {
  private static final String STAFF_KEY = "staff-key-0123456789abcdef";
  private static final String VENUE =
      """
      {'items':[{'sku':'floor','stock':4},{'sku':'adult','stock':9,'uses':[{'sku':'floor','quantity':2}]},
        {'sku':'child','stock':9,'limitPerBuyer':3,'uses':[{'sku':'floor'}]},{'sku':'cap','stock':9}],
       'queue':{'title':'Gig'},'limitCountsRefunded':true,
       'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2126-01-01T00:00:00Z'}""";

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest(name = "a page for each step: {0}")
  @ValueSource(booleans = {true, false})
  void aWholeDropIsCopiedAsTheApiShowsIt(boolean stepByStep) {
    SaleApi sale = rig.api.newSale(VENUE);
    Runnable step = stepByStep ? () -> assertTablesMatch(sale) : () -> {};
    if (stepByStep) {
      rig.startSink();
    }
    Answer fan =
        sale.buy("{'buyer':'fan','presale':true,'items':[{'sku':'adult'},{'sku':'cap'}]}")
            .expect("201");
    Answer ann = join(sale, "ann", "[{'sku':'adult','quantity':2},{'sku':'cap'}]");
    Answer bob = join(sale, "bob", "[{'sku':'adult'}]");
    Answer cy = join(sale, "cy", "[{'sku':'child','quantity':3}]");
    step.run();
    sale.act("cancel", bob, "'reason':'bored'").expect("200");
    sale.act("change", ann, "'items':[{'sku':'child'},{'sku':'cap','quantity':2}]").expect("200");
    step.run();
    sale.patch("{'presaleOpensAt':null,'opensAt':null,'items':[{'sku':'child','limitPerBuyer':5}]}")
        .expect("200");
    step.run();
    sale.act("change", fan, "'items':[{'sku':'child'}]").expect("200");
    sale.act("confirm", ann).expect("200");
    sale.act("confirm", ann, "'paymentReference':'late'").expect("200");
    sale.act("refund", ann, "'restock':false").expect("200");
    sale.changeStock(
            "{'items':[{'sku':'pair','delta':2,'create':true,'uses':[{'sku':'cap','quantity':2}]}]}")
        .expect("200");
    sale.buy("{'buyer':'di','items':[{'sku':'pair'}]}").expect("201");
    if (!stepByStep) {
      rig.startSink();
    }

    assertTablesMatch(sale);
    rig.assertCopied(sale);
    assertThat(
            rig.database.lines(
                """
                SELECT buyer, status, held_at > created_at, sku, quantity FROM stockade.purchases
                JOIN stockade.purchase_items ON purchase = id ORDER BY buyer, sku
                """))
        .containsExactly(
            "ann|refunded|true|cap|2",
            "ann|refunded|true|child|1",
            "bob|cancelled|null|adult|1",
            "cy|waiting|null|child|3",
            "di|held|false|pair|1",
            "fan|held|false|child|1");
    assertThat(sale.read(cy).text("status")).isEqualTo("waiting");
    assertThat(
            rig.database.lines(
                "SELECT rules->'queue'->>'title', rules->>'limitCountsRefunded' FROM stockade.sales"))
        .containsExactly("Gig|true");
  }

  @Test
  void noIdentityAndNoSeedBeforeTheDrawReachesIt() {
    SaleApi sale = rig.api.newSale(VENUE);
    Answer waiting =
        sale.buy("{'buyer':'ann','wait':true,'identities':['card:fp_8d2'],'items':[{'sku':'cap'}]}")
            .expect("202");
    rig.startSink();
    rig.awaitCopy(sale);
    String beforeTheDraw = everything(rig);

    sale.patch("{'presaleOpensAt':null,'opensAt':null}").expect("200");
    rig.awaitCopy(sale);

    JsonObject queue = sale.read().json().getJsonObject("queue");
    assertThat(beforeTheDraw)
        .contains(queue.getString("commitment"))
        .doesNotContain(queue.getString("seed"));
    assertThat(everything(rig))
        .contains(queue.getString("seed"))
        .doesNotContain("fp_8d2", "identit", waiting.text("token"), waiting.text("waitUrl"));
  }

  @Test
  void anEventNamesWhoCausedItAndWhy() {
    try (Rig staffed =
        new Rig(
            RedisServer.shared().url(),
            PostgresServer.shared().newDatabase(),
            "sink-" + Ids.random(),
            "--keys=ann:admin:" + STAFF_KEY)) {
      SaleApi sale = staffed.api.withKey(STAFF_KEY).newSale(Rig.SHOES);
      sale.changeStock("{'reason':'recount','items':[{'sku':'shoe','delta':-1}]}").expect("200");
      staffed.startSink();
      staffed.awaitCopy(sale);

      assertThat(
              staffed.database.lines(
                  "SELECT seq, type, actor, reason FROM stockade.events ORDER BY seq"))
          .containsExactly("1|sale-created|ann|null", "2|stock-changed|ann|recount");
    }
  }

  private static Answer join(SaleApi sale, String buyer, String items) {
    return sale.buy("{'buyer':'" + buyer + "','wait':true,'items':" + items + "}").expect("202");
  }

  private static String everything(Rig rig) {
    return rig.database.lines("SELECT schema_to_xml('stockade', true, false, '')::text").get(0);
  }

  private void assertTablesMatch(SaleApi sale) {
    rig.awaitCopy(sale);
    assertThat(rig.database.query("SELECT event FROM stockade.events ORDER BY seq"))
        .map(row -> row.getJsonObject(0))
        .isEqualTo(sale.events());
    List<JsonObject> items = sale.read().objects("items");
    items.forEach(item -> item.fieldNames().removeAll(List.of("obtainable", "soldOut")));
    assertThat(
            rig.database.query(
                """
                SELECT to_jsonb(item) FROM (
                  SELECT sku, stock, available, held, sold, wanted, limit_per_buyer AS "limitPerBuyer", uses,
                    name, paused, capacity_only AS "capacityOnly"
                  FROM stockade.items) AS item
                """))
        .map(row -> row.getJsonObject(0))
        .containsExactlyInAnyOrderElementsOf(items);
  }
}
