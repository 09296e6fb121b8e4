package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Creating a sale from a stock file, over HTTP and with the subcommand. */
class ImportTest {
  private static final String FILE = "SKU;Name;Qty;Limit per buyer\r\n007;Bond;5;2\r\n";
  private static final String EXAMPLE = "examples/stock.csv";

  private final Api api = Instance.shared(0);
  private final SaleApi sale = api.sale("import-" + Ids.random());

  @Test
  void aFileAndItsQueryAreTheSameDefinitionAsTheJson() {
    String rules = "?limitPerBuyer=3&holdSeconds=0&opensAt=2099-01-01T10:00:00%2B08:00";

    Answer created = put(rules, FILE).expect("201");

    assertThat(created.objects("items").get(0).getString("name")).isEqualTo("Bond");
    put(rules + "&nameColumn=none", FILE).expect("200");
    put(rules, FILE).expect("200");
    put("", FILE).expect("409 sale-exists");
    api.put(
            sale.path(),
            "{'items':[{'sku':'007','stock':5,'limitPerBuyer':2}],'limitPerBuyer':3,"
                + "'holdSeconds':0,'opensAt':'2099-01-01T02:00:00Z'}")
        .expect("200");
  }

  @Test
  void aDryRunShowsTheSaleAndCreatesNothing() {
    Answer preview = put("?dryRun=true&paused=true", FILE).expect("200");
    api.put(sale.path() + "?dryRun=true", "{'items':[{'sku':'a','stock':1}]}").expect("200");

    api.get(sale.path()).expect("404 sale-not-found");
    assertThat(preview.json().getMap())
        .containsEntry("dryRun", true)
        .containsEntry("exists", false);
    Answer created = put("?paused=true", FILE).expect("201");
    for (String member : new String[] {"state", "items", "totals", "ignoredColumns"}) {
      assertThat(preview.json().getValue(member)).isEqualTo(created.json().getValue(member));
    }
    assertThat(put("?dryRun=true", "sku,stock\nother,1").json().getBoolean("exists")).isTrue();
  }

  @Test
  void aBadRowOrRuleCreatesNothing() {
    assertThat(put("", FILE + "\r\nhat;Hat;1.5;").expect("400 invalid-request").text("detail"))
        .startsWith("Row 4: stock \"1.5\"");
    assertThat(put("?limitPerbuyer=1", FILE).expect("400 invalid-request").text("detail"))
        .startsWith("limitPerbuyer is not known");
    api.put(sale.path() + "?limitPerBuyer=1", "{'items':[{'sku':'a','stock':1}]}")
        .expect("400 invalid-request");

    api.get(sale.path()).expect("404 sale-not-found");
  }

  @Test
  void theSubcommandPreviewsAndThenCreatesTheExample() {
    assertThat(run(0, EXAMPLE, "--dry-run"))
        .contains(
            "name from \"name\"", "runner-41  \"Trail runner, size 41\"", "nothing was created")
        .containsPattern("25 +1  007");
    api.get(sale.path()).expect("404 sale-not-found");

    assertThat(
            run(
                0,
                EXAMPLE,
                "--limit-per-buyer=4",
                "--hold-seconds=5",
                "--max-hold-seconds=7",
                "--paused",
                "--opens-at=2099-01-01T10:00:00+08:00",
                "--closes-at=2099-01-02T00:00:00Z"))
        .contains("/console#/sales/" + sale.id());

    assertThat(sale.counts("café-cap")).isEqualTo("400/0/0");
    assertThat(sale.read().json().getMap())
        .containsAllEntriesOf(
            Map.of(
                "limitPerBuyer",
                4,
                "holdSeconds",
                5,
                "maxHoldSeconds",
                7,
                "paused",
                true,
                "opensAt",
                "2099-01-01T02:00:00.000Z",
                "closesAt",
                "2099-01-02T00:00:00.000Z"));
    assertThat(run(2, EXAMPLE)).contains("sale-exists");
  }

  @Test
  void theSubcommandNamesTheCauseOfAFailureInOneLine(@TempDir Path folder) throws IOException {
    Path repeated = Files.writeString(folder.resolve("repeated.csv"), "sku,stock\na,1\na,2\n");
    Path huge = Files.write(folder.resolve("huge.csv"), new byte[(4 << 20) + 1]);

    assertThat(run(2, repeated.toString())).contains("Row 3", "already in row 2").hasLineCount(1);
    assertThat(run(2, huge.toString())).contains("larger than 4 MiB").hasLineCount(1);
    assertThat(run(2, folder + "/missing.csv")).contains("missing.csv").hasLineCount(1);
  }

  @Test
  void theAnswerSaysHowTheFileWasRead() {
    String file =
        "Handle,Variant SKU,Left,Shop\ncap,CAP,1,A\ncap,,,A\nhat,cap,2,B\nall,All,3,A\nx,X,9,C";

    Answer refused = put("", file).expect("400 invalid-request");
    Answer created = put("?stockColumn=Left&where=Shop=A&where=Shop%3DB", file).expect("201");

    assertThat(refused.json().getJsonArray("headings"))
        .isEqualTo(created.json().getJsonArray("headings"))
        .containsExactly("Handle", "Variant SKU", "Left", "Shop");
    assertThat(created.json().getJsonObject("columns"))
        .isEqualTo(
            JsonObject.of(
                "sku", "Variant SKU", "stock", "Left", "limit", null, "uses", null, "name", null));
    assertThat(created.objects("skippedRows")).map(row -> row.getInteger("row")).containsExactly(3);
    assertThat(created.json().getJsonArray("warnings"))
        .satisfiesExactly(
            alike -> assertThat(alike).asString().contains("CAP", "cap"),
            total -> assertThat(total).asString().startsWith("Row 5: \"All\" has the sum"));
    assertThat(put("?where=Main", FILE).expect("400 invalid-request").text("detail"))
        .startsWith("where must be");
    assertThat(put("?encoding=ansi?", FILE).expect("400 invalid-request").text("detail"))
        .startsWith("encoding must name");
  }

  @Test
  void theSubcommandHasAFlagForEachRuleAndChoice(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("gig.csv"),
            "Art;Left;Max;uses;Hall\nfloor;100;;;A\nélève;50;2;floor*2;A\nfloor;7;;;B\n",
            ISO_8859_1);

    assertThat(
            run(
                0,
                file.toString(),
                "--sku-column=Art",
                "--stock-column=Left",
                "--limit-column=Max",
                "--where=Hall=A",
                "--encoding=windows-1252",
                "--opens-at=2099-01-02T00:00:00Z",
                "--presale-opens-at=2099-01-01T00:00:00Z",
                "--limit-counts-refunded",
                "--queue",
                "--turn-seconds=60",
                "--max-held=5",
                "--title=Rock & roll",
                "--checkout-url=https://shop.example/pay?a=1&b=2"))
        .contains("turns of 60 s", "stock from \"Left\"");

    Answer created = sale.read();
    assertThat(created.json().getMap())
        .containsEntry("presaleOpensAt", "2099-01-01T00:00:00.000Z")
        .containsEntry("limitCountsRefunded", true);
    assertThat(created.json().getJsonObject("queue").getMap())
        .containsEntry("turnSeconds", 60)
        .containsEntry("maxHeld", 5)
        .containsEntry("title", "Rock & roll")
        .containsEntry("checkoutUrl", "https://shop.example/pay?a=1&b=2");
    JsonObject pupil = created.objects("items").get(1);
    assertThat(pupil.getMap()).containsEntry("sku", "élève").containsEntry("limitPerBuyer", 2);
    assertThat(pupil.getJsonArray("uses"))
        .isEqualTo(JsonArray.of(JsonObject.of("sku", "floor", "quantity", 2)));
  }

  @Test
  void theSummaryShowsTheRulesOfARaffle() {
    String summary =
        run(
            0,
            EXAMPLE,
            "--name-column=none",
            "--limit-per-buyer=1",
            "--closes-at=2099-01-04T00:00:00Z",
            "--delete-after-seconds=60",
            "--queue",
            "--join-closes-at=2099-01-01T00:00:00Z",
            "--ends-at=2099-01-03T00:00:00Z",
            "--public-join",
            "--shop-url=https://shop.example/",
            "--logo-url=https://shop.example/logo.png",
            "--accent=#112233",
            "--message=Good luck");

    assertThat(summary.replaceAll(" +", " ").lines())
        .contains(
            "Deleted: 60 s after it closes",
            "Joining closes: 2099-01-01T00:00:00.000Z",
            "Queue ends: 2099-01-03T00:00:00.000Z",
            "Public joins: allowed",
            "Shop: https://shop.example/",
            "Logo: https://shop.example/logo.png",
            "Accent: #112233",
            "Message: Good luck",
            "Ignored columns: name");
    assertThat(sale.read().objects("items")).allMatch(item -> item.getString("name") == null);
  }

  @Test
  void aPreviewListsSkippedRowsAndWarnings() {
    assertThat(run(0, "src/test/resources/stock-files/woocommerce-families.csv", "--dry-run"))
        .contains("GIG-ADULT  \"", "(uses 1 × GIG)", "Skipped row 9: ", "Warning: Rows 5, 6: ");
  }

  private Answer put(String query, String file) {
    return api.withHeader("Content-Type", "Text/CSV; charset=utf-8").put(sale.path() + query, file);
  }

  private String run(int status, String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    String[] line =
        Stream.concat(
                Stream.of("import", "--log-level=error", "--url", api.url(), sale.id()),
                Stream.of(arguments))
            .toArray(String[]::new);
    int actual = Main.commandLine(Map.of()).setOut(writer).setErr(writer).execute(line);
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }
}
