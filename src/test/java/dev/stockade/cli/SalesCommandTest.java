package dev.stockade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SalesCommandTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':1200}],'holdSeconds':0}";

  @AutoClose
  private static final Instance INSTANCE =
      Instance.start(
          RedisServer.shared().url(),
          "--key-prefix=sales-" + Ids.random(),
          "--request-timeout-millis=30000");

  private final SaleApi sale = INSTANCE.api().newSale(SHOES);

  private record Run(int status, String out, String err) {}

  @Test
  void listsAndShows() {
    sale.buyShoe("ann", null).expect("201");

    assertThat(sales("").out()).containsPattern(sale.id() + " +open +1 +0 +1 +0 +- +-");
    assertThat(sales("", "show", sale.id()).out())
        .contains("1 confirmed")
        .containsPattern("shoe +1,200 +1,199 +0 +1");
    assertThat(sales("", "--state", "paused").out()).doesNotContain(sale.id());
    assertThat(new JsonArray(sales("", "list", "--state=open", "--json").out()))
        .extracting(each -> ((JsonObject) each).getString("id"))
        .contains(sale.id());
  }

  @Test
  void pausesResumesAndCloses() {
    assertThat(new JsonObject(sales("", "pause", sale.id(), "--json").out()).getString("state"))
        .isEqualTo("paused");
    assertThat(sales("", "resume", sale.id()).out()).contains(" open ");
    assertThat(sales("", "close", sale.id()).out()).contains(" closed ");
    String closesAt = sale.read().text("closesAt");
    sales("", "close", sale.id());
    assertThat(sale.read().text("closesAt")).isEqualTo(closesAt);
  }

  @Test
  void closesASaleThatHasYetToOpen() {
    sale.patch("{'opensAt':'2999-01-01T00:00:00Z'}").expect("200");
    Run run = sales("", "close", sale.id());
    assertThat(run.out()).as(run.err()).contains(" closed ");
  }

  @Test
  void paidPurchasesAreNotDeletedUnsavedByAccident(@TempDir Path folder) throws IOException {
    sale.buyShoe("ann", null).expect("201");
    sales("", "close", sale.id());
    Path taken = Files.writeString(folder.resolve("taken.csv"), "mine");

    Run declined = sales("n\n\n", "delete", sale.id());
    assertThat(declined.err())
        .contains("1 paid purchase, and no sink has copied", "Export the purchases to");
    assertThat(declined.status()).isEqualTo(1);
    assertThat(sales("", "delete", sale.id()).err()).contains("nobody can answer");
    assertThat(sales("", "delete", sale.id(), "--yes").err()).contains("needs --export");
    assertThat(sales("", "delete", sale.id(), "--yes", "--export=" + taken).err())
        .contains("exists already");
    assertThat(taken).hasContent("mine");
    sale.read();

    Path file = folder.resolve("saved.csv");
    assertThat(sales("y\n", "delete", sale.id(), "--export=" + file).status()).isZero();
    assertThat(file).content().contains("ann");
    sale.api().get(sale.path()).expect("404 sale-not-found");
  }

  @Test
  void aSaleInUseNeedsForce() {
    sale.buyShoe("ann", null).expect("201");
    assertThat(sales("", "delete", sale.id(), "--yes", "--no-export").err())
        .contains("409 sale-in-use");
    assertThat(sales("", "delete", sale.id(), "--yes", "--no-export", "--force").out())
        .startsWith("Deleted");
  }

  @ParameterizedTest
  @CsvSource({
    "remove x, must be one of",
    "pause, needs a sale's id",
    "list x, takes no sale",
    "show absent, 404 sale-not-found",
    "--state=sold, state",
    "close x --export=a.csv, only with delete"
  })
  void aMistakeNamesItsCause(String arguments, String cause) {
    Run run = sales("", arguments.split(" ", -1));
    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(2);
  }

  private static Run sales(String typed, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    InputStream usual = System.in;
    System.setIn(new ByteArrayInputStream(typed.getBytes(UTF_8)));
    try {
      int status =
          Main.commandLine(
                  Map.of("STOCKADE_LOG_LEVEL", "error", "STOCKADE_URL", INSTANCE.api().url()))
              .setOut(new PrintWriter(out, true))
              .setErr(new PrintWriter(err, true))
              .execute(
                  Stream.concat(Stream.of("sales"), Stream.of(arguments)).toArray(String[]::new));
      return new Run(status, out.toString(), err.toString());
    } finally {
      System.setIn(usual);
    }
  }
}
