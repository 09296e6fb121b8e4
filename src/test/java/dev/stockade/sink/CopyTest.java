package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a running sink writes. Every sale here is created after it has started. */
class CopyTest {
  private static Rig rig;

  @BeforeAll
  static void start() {
    rig = new Rig();
    rig.startSink();
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  @Test
  void aPurchaseHasTheFieldsOfTheApiAtEveryStep() {
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':9},{'sku':'hat','stock':9}]}");
    Answer purchase =
        sale.buy(
                "{'buyer':'ann','reference':'cart-1',"
                    + "'items':[{'sku':'hat','quantity':3},{'sku':'shoe','quantity':2}]}")
            .expect("201");
    assertRowsMatch(sale, purchase);
    sale.act("extend", purchase, "'seconds':900").expect("200");
    assertRowsMatch(sale, purchase);
    sale.act("confirm", purchase, "'paymentReference':'pay-1'").expect("200");
    assertRowsMatch(sale, purchase);
    sale.via(rig.api.withIdempotencyKey("first"))
        .act("refund", purchase, "'restock':false,'items':[{'sku':'hat','quantity':1}]")
        .expect("200");
    assertRowsMatch(sale, purchase);
    sale.act("refund", purchase, "'restock':true").expect("200");
    assertRowsMatch(sale, purchase);

    assertThat(totals(sale)).containsExactly("17|17|0|0");
    rig.assertCopied(sale);
  }

  @Test
  void holdsThatEndOrComeBackAreFollowed() {
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':9}],'holdSeconds':1}");
    List<Answer> purchases = Crowd.of(3, i -> sale.buyShoeAsync(null, null));
    Wait.until("the holds have expired", () -> sale.counts("shoe").equals("9/0/0"));
    sale.act("cancel", purchases.get(0)).expect("200");
    sale.act("confirm", purchases.get(1), "'reacquire':true").expect("200");

    purchases.forEach(purchase -> assertRowsMatch(sale, purchase));
    assertThat(
            rig.database.lines("SELECT status FROM stockade.purchases WHERE sale = $1", sale.id()))
        .containsExactlyInAnyOrder("cancelled", "confirmed", "expired");
    assertThat(totals(sale)).containsExactly("9|8|0|1");
  }

  @Test
  void aSaleHasTheRulesAndTotalsOfTheApi() {
    SaleApi sale =
        rig.api.newSale(
            "{'items':[{'sku':'shoe','stock':1000000000000}],'limitPerBuyer':3,'holdSeconds':60,"
                + "'opensAt':'0001-01-01T00:00:00.001Z','closesAt':'9999-12-31T23:59:59.999Z'}");
    assertRowMatches(sale);
    sale.buyShoe("ann", null).expect("201");
    sale.changeStock("{'items':[{'sku':'shoe','delta':-5},{'sku':'hat','delta':7,'create':true}]}")
        .expect("200");
    assertRowMatches(sale);
    sale.patch(
            "{'paused':true,'opensAt':null,'closesAt':null,'limitPerBuyer':null,'holdSeconds':5}")
        .expect("200");
    assertRowMatches(sale);
    rig.assertCopied(sale);
  }

  @Test
  void usersTextStaysText() {
    String text = "'); DROP TABLE stockade.sales; -- \"{NULL,\\} 鞋 👟 $1";
    SaleApi sale = rig.api.newSale(JsonObject.of("items", JsonArray.of(item(text))));
    Answer purchase =
        sale.buy(
                JsonObject.of(
                    "buyer",
                    text,
                    "reference",
                    "NULL",
                    "items",
                    JsonArray.of(JsonObject.of("sku", text))))
            .expect("201");

    assertRowsMatch(sale, purchase);
    rig.assertCopied(sale);
  }

  @Test
  void erasingAPurchaseLeavesItsTextInNoTableAndTheRestAsItWas() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Answer purchase =
        sale.buy("{'buyer':'private-1','reference':'private-2','items':[{'sku':'shoe'}]}")
            .expect("201");
    sale.buyShoe("neighbour", null).expect("201");
    rig.awaitCopy(sale);
    sale.act("confirm", purchase, "'paymentReference':'private-3'").expect("200");
    sale.act("refund", purchase, "'restock':true,'reason':'private-4'").expect("200");
    rig.awaitCopy(sale);

    rig.api
        .post(sale.path() + "/purchases/" + purchase.text("id") + "/erase", "{'force':true}")
        .expect("200");
    rig.assertCopied(sale);

    assertThat(rig.database.lines("SELECT schema_to_xml('stockade', true, false, '')::text").get(0))
        .doesNotContain("private-");
    assertThat(
            rig.database.lines(
                "SELECT event->'purchase'->>'status', event->'purchase'->>'buyer', event->'purchase'->>'erased'"
                    + " FROM stockade.events WHERE sale = $1 AND seq > 1 ORDER BY seq",
                sale.id()))
        .containsExactly(
            "held|null|true",
            "held|neighbour|null",
            "confirmed|null|true",
            "refunded|null|true",
            "refunded|null|true");
  }

  @Test
  void anItemsTraitsAndAPurchasesOddsHaveColumns() {
    SaleApi sale =
        rig.api.newSale(
            "{'items':[{'sku':'shoe','stock':0,'name':'Shoe','limitPerBuyer':2},{'sku':'hat','stock':0}],'queue':{}}");
    Answer ann =
        sale.buy(
                "{'buyer':'ann','wait':true,'weight':3,'items':[{'sku':'shoe'}],'alternatives':[[{'sku':'hat'}]]}")
            .expect("202");
    rig.awaitCopy(sale);
    sale.patch("{'items':[{'sku':'shoe','paused':true}]}").expect("200");
    sale.act("cancel", ann).expect("200");

    rig.assertCopied(sale);
    assertThat(
            rig.database.lines(
                "SELECT name, paused, capacity_only, limit_per_buyer FROM stockade.items WHERE sale = $1 AND sku = 'shoe'",
                sale.id()))
        .containsExactly("Shoe|true|false|2");
    assertThat(
            rig.database.lines(
                "SELECT cause, weight, alternatives->0->0->>'sku', choice, erased FROM stockade.purchases WHERE sale = $1",
                sale.id()))
        .containsExactly("shop|3|hat|null|false");
  }

  @Test
  void anEventLargerThanAPageDoesNotHoldUpTheRest() {
    List<JsonObject> items =
        IntStream.range(0, 2_500).mapToObj(i -> item(i + "x".repeat(250))).toList();
    SaleApi sale = rig.api.newSale(JsonObject.of("items", new JsonArray(items)));
    rig.awaitCopy(sale);
    sale.patch("{'paused':true}").expect("200");

    assertRowMatches(sale);
  }

  @Test
  void aSaleDeletedAndCreatedAgainIsADifferentSale() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Answer first = sale.buyShoe("ann", "key").expect("201");
    sale.act("confirm", first).expect("200");
    rig.awaitCopy(sale);
    rig.api.delete(sale.path() + "?force=true").expect("204");
    rig.api.put(sale.path(), Rig.SHOES).expect("201");
    Answer second = sale.buyShoe("ann", "key").expect("201");
    rig.assertCopied(sale);

    assertThat(second.text("id")).isEqualTo(first.text("id"));
    String history =
        """
        SELECT s.deleted, p.status FROM stockade.sales s
        JOIN stockade.purchases p ON (p.sale, p.sale_created_at) = (s.id, s.created_at)
        WHERE s.id = $1 ORDER BY s.created_at
        """;
    assertThat(rig.database.lines(history, sale.id()))
        .containsExactly("true|confirmed", "false|held");
    rig.api.delete(sale.path() + "?force=true").expect("204");
    Wait.untilAsserted(
        () ->
            assertThat(rig.database.lines(history, sale.id()))
                .containsExactly("true|confirmed", "true|held"));
  }

  @Test
  void moreSalesThanOneLookTakesInAreAllCopied() {
    Crowd.of(120, i -> rig.api.send(HttpMethod.PUT, "/v1/sales/many-" + i, Rig.SHOES));

    Wait.untilAsserted(
        () ->
            assertThat(
                    rig.database.lines(
                        "SELECT count(*) FROM stockade.sales WHERE id LIKE 'many-%'"))
                .containsExactly("120"));
  }

  private static JsonObject item(String sku) {
    return JsonObject.of("sku", sku, "stock", 5);
  }

  private static List<String> totals(SaleApi sale) {
    return rig.database.lines(
        "SELECT stock, available, held, sold FROM stockade.sales WHERE id = $1", sale.id());
  }

  private static void assertRowMatches(SaleApi sale) {
    rig.awaitCopy(sale);
    JsonObject fields = sale.read().json();
    fields.mergeIn(fields.getJsonObject("totals"));
    fields
        .fieldNames()
        .removeAll(List.of("state", "now", "totals", "items", "soldOut", "units", "purchases"));
    Row row = rig.database.query("SELECT * FROM stockade.sales WHERE id = $1", sale.id()).get(0);
    for (String rule :
        List.of(
            "presaleOpensAt", "limitCountsRefunded", "queue", "deleteAfterSeconds", "pausedBy")) {
      assertThat(row.getJsonObject("rules").getValue(rule)).as(rule).isEqualTo(fields.remove(rule));
    }
    assertColumns(row, fields);
  }

  private static void assertRowsMatch(SaleApi sale, Answer purchase) {
    rig.awaitCopy(sale);
    Answer read = sale.read(purchase).expect("200");
    String id = read.text("id");
    List<Row> items =
        rig.database.query(
            "SELECT * FROM stockade.purchase_items WHERE purchase = $1 ORDER BY sku", id);
    assertThat(items).hasSameSizeAs(read.objects("items"));
    for (int i = 0; i < items.size(); i++) {
      assertColumns(items.get(i), read.objects("items").get(i));
    }
    JsonObject fields = read.json();
    fields.remove("items");
    assertColumns(
        rig.database.query("SELECT * FROM stockade.purchases WHERE id = $1", id).get(0), fields);
  }

  /** Each field has a column of its name in snake case, with its value. */
  private static void assertColumns(Row row, JsonObject fields) {
    for (String field : fields.fieldNames()) {
      Object value = row.getValue(field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
      if (value instanceof OffsetDateTime time) {
        assertThat(time.toInstant()).as(field).isEqualTo(Instant.parse(fields.getString(field)));
      } else if (value instanceof Long) {
        assertThat(value).as(field).isEqualTo(fields.getLong(field));
      } else {
        assertThat(value).as(field).isEqualTo(fields.getValue(field));
      }
    }
  }
}
