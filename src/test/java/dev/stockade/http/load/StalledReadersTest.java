package dev.stockade.http.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Clients that ask for far more than their sockets' buffers hold, and do not read it. */
class StalledReadersTest {
  private static final String UNSENT = "stockade_responses_unsent_bytes";
  private static final int MEGABYTE = 1 << 20;

  @AutoClose private static final RedisServer REDIS = RedisServer.start();
  @AutoClose private static final Instance IMPATIENT = start("1", "100");
  @AutoClose private static final Instance CRAMPED = start("600", "1");
  private static final SaleApi LARGE = LargeSales.ofItems(IMPATIENT.api(), 2_000);
  private static final SaleApi SMALL = LargeSales.ofItems(IMPATIENT.api(), 70);

  @Test
  void readersOfALargeSaleAreCutOffAndLogged() throws IOException {
    assertCutOff(Wire.head("GET", LARGE.path()).repeat(8));
  }

  @Test
  void soIsTheReaderOfAnExport() throws IOException {
    SaleApi sale = LargeSales.ofPurchases(IMPATIENT.api(), 20);

    assertCutOff(Wire.head("GET", sale.path() + "/purchases", "Accept: text/csv").repeat(8));
  }

  @Test
  void soIsAClientThatPipelinesSmallRequests() throws IOException {
    assertCutOff(Wire.head("GET", SMALL.path()).repeat(200));
  }

  @Test
  void aClientThatPipelinesIsHeldBackAndLosesNothing() throws IOException {
    Api api = CRAMPED.api();
    String cart = "{\"items\":[{\"sku\":\"" + LargeSales.sku(0) + "\"}]}";
    String buy =
        Wire.head("POST", SMALL.path() + "/purchases", "Content-Length: " + cart.length()) + cart;
    int held = SMALL.read().json().getJsonObject("totals").getInteger("held");
    try (Wire wire = new Wire(api)) {
      wire.send(
          (Wire.head("GET", SMALL.path()).repeat(20) + buy).repeat(10)
              + Wire.last("GET", "/livez", ""));
      Wait.until("it is held back", () -> Scrape.of(api).value(UNSENT) > 0);
      assertThat(SMALL.read().json().getJsonObject("totals").getInteger("held"))
          .isLessThan(held + 10);

      String answers = wire.rest();

      assertThat(count("HTTP/1.1 200", answers)).isEqualTo(201);
      assertThat(count("HTTP/1.1 201", answers)).isEqualTo(10);
    }
  }

  @Test
  void shortOfMemoryItCutsThemOffEarlyAndServesThoseWhoRead() throws IOException {
    Api api = CRAMPED.api();
    DoubleAccumulator mostUnsent = new DoubleAccumulator(Math::max, 0);
    List<Wire> stalled = new ArrayList<>();
    try (Log log = new Log()) {
      for (int i = 0; i < 20; i++) {
        // Unequal requests, so that they share nothing.
        stalled.add(new Wire(api).send(Wire.head("GET", LARGE.path(), "Accept: x/" + i).repeat(8)));
      }
      Wait.until(
          "somebody is cut off",
          () -> {
            mostUnsent.accumulate(Scrape.of(api).value(UNSENT));
            return log.text().contains("Cut off");
          });

      // The limit, and the answers of the four reads that may be under way when it is reached.
      assertThat(mostUnsent.get()).isBetween(1.0, (1 + 4 * 0.75) * MEGABYTE);
      assertThat(Wire.exchange(api, Wire.last("GET", LARGE.path(), "")))
          .startsWith("HTTP/1.1 200")
          .endsWith("}");
    } finally {
      for (Wire wire : stalled) {
        wire.close();
      }
    }
    awaitNothingHeld(api);
  }

  private static void assertCutOff(String requests) throws IOException {
    try (Log log = new Log();
        Wire wire = new Wire(IMPATIENT.api())) {
      wire.send(requests);

      log.await("WARN Cut off clients that had stopped reading");

      awaitNothingHeld(IMPATIENT.api());
      assertThatIOException().isThrownBy(wire::rest).withMessageContaining("reset");
    }
  }

  private static void awaitNothingHeld(Api api) {
    Wait.untilAsserted(
        () -> {
          Scrape scrape = Scrape.of(api);
          assertThat(scrape.value(UNSENT)).isZero();
          assertThat(scrape.value("stockade_requests_in_flight")).isZero();
        });
  }

  private static long count(String text, String answers) {
    return Pattern.compile(text, Pattern.LITERAL).matcher(answers).results().count();
  }

  private static Instance start(String stallSeconds, String megabytes) {
    return Instance.start(
        REDIS.url(),
        "--stall-timeout-seconds",
        stallSeconds,
        "--max-unsent-megabytes",
        megabytes,
        "--request-timeout-millis",
        "60000");
  }
}
