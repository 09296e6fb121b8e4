package dev.stockade.http.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which connections a port closes, and when. */
class ConnectionLimitsTest {
  private static final String PROBE = Wire.head("GET", "/wait/none/status");
  private static final String LAST_PROBE = Wire.last("GET", "/wait/none/status", "");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void atTheCapTheOldestIdleOrUnfinishedConnectionMakesRoom(boolean isPublic) throws IOException {
    try (Instance instance =
        start("--max-connections=3", "--max-public-connections=3", "--head-timeout-seconds=600")) {
      Api port = isPublic ? instance.publicSide() : instance.api();
      try (Wire unfinished = new Wire(port).send("GET /wait/");
          Wire slowBody = new Wire(port).send(Wire.postHead("/wait/none/leave", 100) + "{")) {
        awaitMetric(instance, "stockade_requests_in_flight", 1);
        try (Wire idle = new Wire(port).send(PROBE)) {
          awaitMetric(instance, "stockade_request_duration_seconds_count{route=\"waitStatus\"}", 1);
          try (Wire fourth = new Wire(port)) {
            assertThat(unfinished.rest()).isEmpty();
            try (Wire fifth = new Wire(port)) {
              assertThat(slowBody.rest()).isEmpty();
              assertThat(Wire.exchange(port, LAST_PROBE)).contains("ticket-not-found");
              assertThat(idle.rest()).containsOnlyOnce("ticket-not-found");
              assertThat(fourth.send(LAST_PROBE).rest()).contains("ticket-not-found");
              assertThat(fifth.send(LAST_PROBE).rest()).contains("ticket-not-found");
            }
          }
        }
      }
      awaitMetric(instance, "stockade_connections_evicted_total", 3);
      awaitMetric(instance, "stockade_requests_in_flight", 0);
    }
  }

  @Test
  void aRequestThatIsBeingWorkedOnIsNeverCutOff() throws IOException {
    SaleApi sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':1}]}");
    String longPoll = Wire.last("GET", sale.path() + "/events?after=1&waitSeconds=30", "");
    try (Instance instance = start("--max-connections=2");
        Wire waiting = new Wire(instance.api()).send(longPoll)) {
      awaitMetric(instance, "stockade_requests_in_flight", 1);
      try (Wire second = new Wire(instance.api());
          Wire third = new Wire(instance.api())) {
        assertThat(second.rest()).isEmpty();
        assertThat(third.send(LAST_PROBE).rest()).contains("ticket-not-found");
      }
      sale.buyShoe("ann", null).expect("201");

      assertThat(waiting.rest()).startsWith("HTTP/1.1 200").contains("purchase-held");
    }
  }

  @Test
  void aHeadHasADeadlineButAnIdleConnectionDoesNot() throws IOException {
    try (Instance instance = start("--head-timeout-seconds=1");
        Wire idle = new Wire(instance.publicSide()).send(PROBE);
        Wire pooled = new Wire(instance.api());
        Wire silent = new Wire(instance.publicSide());
        Wire second = new Wire(instance.publicSide()).send(PROBE + "GET /wait/");
        Wire headers = new Wire(instance.api()).send("GET /livez HTTP/1.1\r\nHost: localhost\r\n");
        Wire trickle = new Wire(instance.api()).send("GET /")) {
      Wait.until("one that trickles is closed", () -> !takes(trickle, "x"));

      assertThat(silent.rest()).isEmpty();
      assertThat(headers.rest()).isEmpty();
      assertThat(second.rest()).containsOnlyOnce("ticket-not-found");
      assertThat(idle.send(LAST_PROBE).rest().split("ticket-not-found", -1)).hasSize(3);
      assertThat(pooled.send(LAST_PROBE).rest()).contains("ticket-not-found");
      awaitMetric(instance, "stockade_connections_timed_out_total", 4);
    }
  }

  @Test
  void thePublicPortTakesOnlyShortUrls() throws IOException {
    try (Instance instance = start()) {
      String link = "/wait/none/status?utm_content=";

      assertThat(
              Wire.exchange(instance.publicSide(), Wire.last("GET", link + "x".repeat(4_000), "")))
          .contains("ticket-not-found");
      assertThat(
              Wire.exchange(instance.publicSide(), Wire.last("GET", link + "x".repeat(4_100), "")))
          .contains(" 414 ", "4 KiB");
    }
  }

  private static boolean takes(Wire wire, String text) {
    try {
      wire.send(text);
      return true;
    } catch (IOException closed) {
      return false;
    }
  }

  private static void awaitMetric(Instance instance, String series, double value) {
    Wait.until(
        series + " is " + value,
        () -> Scrape.of(instance.management()).series().getOrDefault(series, -1.0) == value);
  }

  private static Instance start(String... flags) {
    Stream<String> usual =
        Stream.of("--public-port=0", "--management-port=0", "--request-timeout-millis=60000");
    return Instance.start(
        RedisServer.shared().url(), Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
  }
}
