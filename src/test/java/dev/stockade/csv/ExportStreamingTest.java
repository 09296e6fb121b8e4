package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An export far larger than the sockets' buffers, whose reader stops after the header. */
class ExportStreamingTest {
  private static final int PURCHASES = 250;
  private static final String LONG_TEXT = "靴".repeat(255);
  private static final List<String> SKUS =
      IntStream.range(0, 100).mapToObj(n -> n + "x".repeat(250)).toList();

  private final Api api = Instance.shared(0);
  private final SaleApi sale =
      api.newSale(
          JsonObject.of(
              "items",
              SKUS.stream().map(sku -> JsonObject.of("sku", sku, "stock", PURCHASES)).toList()));

  @AfterEach
  void freeTheSale() {
    api.delete(sale.path() + "?force=true");
  }

  @Test
  void readsNoFurtherAheadThanItsReader() throws IOException {
    Answer last = sellOut();
    try (BufferedReader stalled = export();
        BufferedReader eager = export()) {
      // It started later, so by its end the first has had the time to read everything.
      assertThat(eager.lines().count()).isEqualTo((long) PURCHASES * SKUS.size());
      sale.act("cancel", last).expect("200");

      assertThat(stalled.lines().filter(row -> row.contains("cancelled")).count())
          .isEqualTo(SKUS.size());
    }
  }

  @Test
  void oneThatBreaksOffSaysSoAndDoesNotEndCleanly() throws IOException {
    sellOut();
    try (BufferedReader stalled = export()) {
      api.delete(sale.path() + "?force=true").expect("204");

      String row;
      do {
        row = stalled.readLine();
      } while (row != null && row.startsWith("\""));
      assertThat(row).isEqualTo(PurchaseSheet.INCOMPLETE.strip());
      assertThatIOException().isThrownBy(stalled::read);
    }
  }

  /** Returns the last purchase. */
  private Answer sellOut() {
    JsonObject cart =
        JsonObject.of(
            "buyer", LONG_TEXT,
            "reference", LONG_TEXT,
            "items", SKUS.stream().map(sku -> JsonObject.of("sku", sku)).toList());
    for (int bought = 1; bought < PURCHASES; bought++) {
      sale.buy(cart).expect("201");
    }
    return sale.buy(cart).expect("201");
  }

  private BufferedReader export() throws IOException {
    URLConnection connection =
        URI.create(api.url() + sale.path() + "/purchases").toURL().openConnection();
    connection.setRequestProperty("Accept", "text/csv");
    connection.setReadTimeout(60_000);
    BufferedReader rows =
        new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8));
    assertThat(rows.readLine()).isEqualTo(PurchaseSheet.HEADER.strip());
    return rows;
  }
}
