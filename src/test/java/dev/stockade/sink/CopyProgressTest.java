package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The service says how much of a sale would outlive its deletion. */
class CopyProgressTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void itCountsWhatASinkHasCopiedAndNotWhatAWebhookHasSent() {
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':2}],'holdSeconds':0}");
    sale.buyShoe("ann", null).expect("201");
    RedisServer.shared()
        .call("hset", rig.prefix + ":{_catalog}:sinks", "webhook:shop", "https://shop.example");
    RedisServer.shared()
        .call("hset", rig.prefix + ":{" + sale.id() + "}:sale", "sink:webhook:shop", "2");
    assertThat(progress(sale)).isEqualTo("0 of 2");

    Rig.RunningSink sink = rig.startSink();
    Wait.untilAsserted(() -> assertThat(progress(sale)).isEqualTo("2 of 2"));
    sink.stop();
    sale.buyShoe("bob", null).expect("201");
    assertThat(progress(sale)).isEqualTo("2 of 3");
    rig.api.get("/v1/sales/absent/copy").expect("404 sale-not-found");
  }

  private static String progress(SaleApi sale) {
    JsonObject copy = sale.api().get(sale.path() + "/copy").expect("200").json();
    return copy.getLong("copiedSeq") + " of " + copy.getLong("seq");
  }
}
