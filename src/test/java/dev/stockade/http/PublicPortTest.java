package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.config.ServeFlags;
import dev.stockade.http.route.Route;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The port that faces the internet. */
class PublicPortTest {
  private static final String PUBLIC_URL = "https://shop.example/queue";
  private static final int PLACES = 8;
  private static final Instance INSTANCE =
      Instance.start(
          RedisServer.shared().url(),
          "--admin-keys=boss",
          "--shop-keys=till",
          "--public-port=0",
          "--public-url=" + PUBLIC_URL + "/",
          "--max-in-flight=" + PLACES);

  private final Api admin = INSTANCE.api().withKey("boss");
  private final Api outside = INSTANCE.publicSide();
  private final SaleApi sale = admin.newSale("{'items':[{'sku':'shoe','stock':1}],'queue':{}}");
  private final Answer ann = sale.buyShoe("ann", "k").expect("201");
  private final String link = ann.text("waitUrl").replace(PUBLIC_URL, "");

  @AfterAll
  static void stop() {
    INSTANCE.close();
  }

  @Test
  void servesThePublicRoutesAndNoOtherRouteEvenToAnAdmin() throws IOException {
    List<String> served = new ArrayList<>();
    for (Route route : Routes.all()) {
      String path = route.path().replace("/wait/:ticket", link).replaceAll(":\\w+|\\*", "x");
      String answer =
          Wire.exchange(
              outside,
              "%s %s HTTP/1.1\r\nHost: shop.example\r\nAuthorization: Bearer boss\r\nConnection: close\r\n\r\n"
                  .formatted(route.method(), path));
      if (!answer.contains("There is no such route")) {
        served.add(route.operationId() + answer.substring(8, 12));
      }
      assertThat(answer).doesNotContainIgnoringCase("Stockade-Instance");
    }

    assertThat(served)
        .containsExactlyInAnyOrder(
            "waitPage 200",
            "waitStatus 200",
            "waitLeave 409",
            "waitWorker 200",
            "getPublicSale 404",
            "joinQueue 400");
  }

  @Test
  void waitUrlIsAbsoluteWhereverItComes() {
    assertThat(ann.text("waitUrl")).matches(PUBLIC_URL + "/wait/[\\w-]+");
    assertThat(sale.buyShoe("ann", "k").expect("200").text("waitUrl"))
        .isEqualTo(ann.text("waitUrl"));
    INSTANCE.api().get(link + "/status").expect("200");
  }

  @Test
  void aFloodOfMadeUpTicketsLeavesRoomToConfirm() throws IOException {
    List<Wire> flood = new ArrayList<>();
    try {
      for (int i = 0; i < PLACES; i++) {
        flood.add(new Wire(outside).send(Wire.postHead("/wait/made-up/leave", 1)));
      }
      Wait.until("the pool is full", () -> inFlight() == PLACES);

      Answer poll = outside.get(link + "/status").expect("503 overloaded");
      Answer page = outside.get(link);

      assertThat(poll.headers().get("Access-Control-Allow-Origin")).isEqualTo("*");
      assertThat(page.status()).isEqualTo(503);
      assertThat(page.body()).contains("data-scene=\"busy\"", "http-equiv=refresh");
      // Even a full pool would spare one place for the sale, so a slow purchase takes that first.
      String purchase = Wire.postHead(sale.path() + "/purchases", 1);
      flood.add(
          new Wire(admin)
              .send(purchase.replaceFirst("\r\n", "\r\nAuthorization: Bearer till\r\n")));
      Wait.until("it is in flight", () -> inFlight() == PLACES + 1);
      sale.act("confirm", ann).expect("200");
    } finally {
      for (Wire wire : flood) {
        wire.close();
      }
      Wait.until("the pool is free", () -> inFlight() == 0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--public-port=8080",
        "--public-port=65536",
        "--public-url=shop.example",
        "--public-url=https://shop.example/?a=1",
        "--public-url=https://me:secret@shop.example"
      })
  void aBadFlagIsNamed(String flag) {
    ServeFlags flags = CommandLine.populateCommand(new ServeFlags(), flag);

    assertThatThrownBy(flags::http).hasMessageContaining(flag.substring(0, flag.indexOf('=')));
  }

  private double inFlight() {
    return Scrape.of(admin).value("stockade_requests_in_flight");
  }
}
