package dev.stockade.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the exported file holds. */
class ExportTest {
  private static final String STOCK =
      "{'items':[{'sku':'shoe','stock':5000},{'sku':'007','stock':9}]}";

  private final Api api = Instance.shared(0);
  private final Api csv = api.withHeader("Accept", "text/csv");

  @Test
  void hasARowForEachLineWithTheFieldsOfTheApiAndNoToken() throws IOException {
    SaleApi sale = api.newSale(STOCK);
    Answer bought =
        sale.buy(
            JsonObject.of(
                "buyer",
                "Zoë, \"靴\"",
                "reference",
                "cart-1",
                "items",
                JsonArray.of(
                    JsonObject.of("sku", "007", "quantity", 3), JsonObject.of("sku", "shoe"))));
    sale.act("confirm", bought, "'paymentReference':'pay-1'").expect("200");
    Answer refunded =
        sale.via(api.withIdempotencyKey("r"))
            .act("refund", bought, "'restock':false,'items':[{'sku':'007','quantity':2}]");

    Answer export = export(sale, "");

    assertThat(export.headers().get("Content-Type")).isEqualTo("text/csv; charset=utf-8");
    assertThat(export.headers().get("Content-Disposition")).contains(sale.id() + "-purchases.csv");
    assertThat(export.body()).startsWith("\uFEFFid,").doesNotContain(bought.text("token"));
    List<CSVRecord> rows = rowsOf(export);
    assertThat(rows).hasSize(2);
    for (int line = 0; line < 2; line++) {
      JsonObject fields =
          refunded.json().mergeIn(refunded.objects("items").get(line)).put("weight", 1);
      rows.get(line)
          .toMap()
          .forEach(
              (column, cell) ->
                  assertThat(cell.replaceFirst("^'", ""))
                      .as(column)
                      .isEqualTo(
                          fields.getValue(column) == null
                              ? ""
                              : fields.getValue(column).toString()));
    }
  }

  @Test
  void aWaitingPurchaseHasNoHeldAtUntilItsTurnAndNoOlderColumnMoves() throws IOException {
    SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':0}],'queue':{}}");
    Answer ann = sale.buy("{'buyer':'ann','items':[{'sku':'shoe'}],'wait':true}").expect("202");
    sale.buy("{'buyer':'bob','items':[{'sku':'shoe'}],'wait':true}").expect("202");
    sale.changeStock("{'items':[{'sku':'shoe','delta':1}]}").expect("200");

    Answer export = export(sale, "");

    assertThat(export.body())
        .startsWith(
            "\uFEFFid,status,buyer,reference,sku,quantity,refunded,restocked,paymentReference,"
                + "createdAt,updatedAt,expiresAt,confirmedAt,heldAt,cause,weight,choice,erased\r\n");
    assertThat(rowsOf(export))
        .map(row -> row.get("status") + " " + row.get("heldAt"))
        .containsExactly("held " + sale.read(ann).text("heldAt"), "waiting ");
    assertThat(rowsOf(export(sale, "?status=waiting")))
        .map(row -> row.get("buyer"))
        .containsExactly("bob");
  }

  @Test
  void showsHowARaffleEndedAndFiltersByAnItemThatIsUsed() throws IOException {
    SaleApi sale =
        api.newSale(
            "{'items':[{'sku':'shoe','stock':0},{'sku':'box','stock':1},"
                + "{'sku':'boot','stock':1,'uses':[{'sku':'box'}]}],'queue':{}}");
    String join = "{'wait':true,'items':[{'sku':'shoe'}],'buyer':";
    sale.buy(join + "'ann','weight':3,'alternatives':[[{'sku':'boot'}]]}").expect("201");
    Answer bob = sale.buy(join + "'bob'}").expect("202");
    sale.act("cancel", bob).expect("200");
    api.post(sale.path() + "/purchases/" + bob.text("id") + "/erase", "{'force':true}")
        .expect("200");

    assertThat(rowsOf(export(sale, "")))
        .map(
            row ->
                Stream.of("buyer", "sku", "cause", "weight", "choice", "erased")
                    .map(row::get)
                    .toList())
        .containsExactly(
            List.of("ann", "boot", "", "3", "1", ""), List.of("", "shoe", "shop", "1", "", "true"));
    assertThat(rowsOf(export(sale, "?sku=box")))
        .map(row -> row.get("buyer"))
        .containsExactly("ann");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        " =1",
        "\"=1",
        "'=1",
        "＝1",
        "\u200b=1",
        "a;=1",
        "a;\"=1"
      })
  void noCellCanRunAsAFormula(String text) throws IOException {
    SaleApi sale =
        api.newSale(JsonObject.of("items", JsonArray.of(JsonObject.of("sku", text, "stock", 1))));
    Answer bought =
        sale.buy(
            JsonObject.of(
                "buyer",
                text,
                "reference",
                text,
                "items",
                JsonArray.of(JsonObject.of("sku", text))));
    api.post(
            bought.headers().get("Location") + "/confirm",
            JsonObject.of("force", true, "paymentReference", text))
        .expect("200");

    CSVRecord row = rowsOf(export(sale, "")).get(0);

    String inert = text.contains(";") ? text.replace(";", ";'") : "'" + text;
    assertThat(List.of("buyer", "reference", "sku", "paymentReference"))
        .map(row::get)
        .containsOnly(inert);
  }

  @Test
  void hasEveryPurchaseOnceAcrossPagesAndHonoursFilters() throws IOException {
    SaleApi sale = api.newSale(STOCK);
    Crowd.of(1_100, number -> sale.buyShoeAsync("b" + number, null));

    List<CSVRecord> all = rowsOf(export(sale, ""));

    assertThat(all.stream().map(row -> row.get("buyer"))).hasSize(1_100).doesNotHaveDuplicates();
    assertThat(all).noneMatch(row -> row.get("id").startsWith("-"));
    assertThat(rowsOf(export(sale, "?buyer=b7")))
        .map(row -> row.get("buyer"))
        .containsExactly("b7");
    assertThat(export(sale, "?status=refunded").body()).isEqualTo(PurchaseSheet.HEADER);
  }

  @Test
  void aRefusalIsAProblemAndNotAFile() {
    csv.get("/v1/sales/missing/purchases").expect("404 sale-not-found");
    csv.get(api.newSale(STOCK).path() + "/purchases?status=paid").expect("400 invalid-request");
  }

  @Test
  void followsTheClientsPreference() {
    String path = api.newSale(STOCK).path() + "/purchases";

    assertThat(api.withHeader("Accept", "application/json;q=0.5, text/csv").get(path).body())
        .isEqualTo(PurchaseSheet.HEADER);
    assertThat(
            api.withHeader("Accept", "text/csv;q=0.5, application/json")
                .get(path)
                .objects("purchases"))
        .isEmpty();
  }

  private Answer export(SaleApi sale, String query) {
    return csv.get(sale.path() + "/purchases" + query).expect("200");
  }

  private static List<CSVRecord> rowsOf(Answer export) throws IOException {
    return CSVParser.parse(
            export.body().substring(1), CSVFormat.RFC4180.builder().setHeader().get())
        .getRecords();
  }
}
