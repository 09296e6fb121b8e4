package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import dev.stockade.webhook.Rig.Sender;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name's events go to one endpoint, however many senders claim it. */
class SharedNameTest {
  @AutoClose private final Rig rig = new Rig();
  @AutoClose private final Shop other = new Shop();
  private final Shop shop = rig.shop;

  @Test
  void anotherEndpointGetsNothingUntilTheNameIsMovedToIt() {
    Sender first = rig.start();
    Sender second = rig.launch("--to=" + other.url());
    rig.log.await("the name default belongs to a sender with another --to or --types");
    first.stop();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    sale.buyShoe("ann", null).expect("201");
    second.awaitMetric("lag_events", 2);
    second.management().get("/readyz").expect("503 unavailable");

    first = rig.start();
    shop.awaitSeqs(sale, 1L, 2L);
    first.awaitMetric("lag_events", 0);
    assertThat(other.attempts).isEmpty();

    shop.answer = (post, response) -> response.setStatusCode(503).end();
    sale.buyShoe("bob", null).expect("201");
    Wait.until("the old endpoint has failed", () -> shop.attempts.size() > 2);
    assertThat(rig.run("--move", "--to=" + other.url()))
        .isEqualTo("Moved the webhook default to " + other.url() + ".");
    other.awaitSeqs(sale, 3L);
    second.management().awaitReady();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--to=URL/other", "--to=URL?shop=2", "--types=purchase-held"})
  void anotherPathQueryOrListOfTypesIsAnotherEndpoint(String flag) {
    rig.start().stop();
    rig.launch(flag.replace("URL", shop.url()));
    rig.log.await("Sending nothing");
  }

  @Test
  void aNewPasswordOrSecretIsTheSameEndpoint() {
    rig.start("--to=" + shop.url().replace("//", "//ann:old@")).stop();
    rig.start(
        "--to=" + shop.url().replace("//", "//ann:new@") + "/",
        "--secret=whsec_bmV4dG5leHRuZXh0bmV4dG5leHRuZXh0");
    shop.awaitSeqs(rig.api.newSale(Rig.SHOES), 1L);
  }

  @Test
  void aNameThatWasStoredWithOnlyItsHostKeepsItsPositionAndItsHost() {
    rig.start().stop();
    RedisServer.shared().call("hdel", rig.prefix + ":{_catalog}:state", "endpoint:webhook:default");
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    rig.launch("--to=" + other.url());
    rig.log.await("Sending nothing");
    rig.start();
    shop.awaitSeqs(sale, 1L);
  }
}
