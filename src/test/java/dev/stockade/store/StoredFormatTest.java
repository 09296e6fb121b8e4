package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Pins what a sale looks like in Redis. A released version's file is never edited: a new version
 * gets a file of its own, and the old ones must still open.
 */
class StoredFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/format/v1.txt");

  @AutoClose private final GoldenSale golden = new GoldenSale();
  private final SaleApi sale = golden.sale;

  @Test
  void aSaleIsWrittenAsVersion1() throws IOException {
    runSale();

    assertThat(golden.dump()).isEqualTo(GoldenSale.stored(VERSION_1));
  }

  @Test
  void version1OpensWholeAndGoesOnSelling() throws IOException {
    runSale();
    List<String> shownWhenFresh = golden.everythingShown();
    golden.redis.call("flushall");

    golden.load(VERSION_1);

    assertThat(golden.everythingShown()).isEqualTo(shownWhenFresh);
    Answer replay = sale.buyShoe("bob", "k").expect("200");
    assertThat(replay.text("token")).isEqualTo(GoldenSale.TOKEN);
    assertThat(sale.act("confirm", replay).expect("200").text("createdAt"))
        .isEqualTo("2026-01-01T00:00:00.000Z");
    restock().expect("200");
    create().expect("200");
    sale.buy("{'buyer':'Zoë','items':[{'sku':'shoe','quantity':3}]}").expect("409 limit-exceeded");
    assertThat(sale.counts("shoe")).isEqualTo("92/0/3");
    sale.assertConsistent();
  }

  @Test
  void aNewerVersionIsLeftAlone() throws IOException {
    golden.load(VERSION_1);
    golden.redis.call("hset", GoldenSale.STEM + "sale", "version", 3);
    String before = golden.dump();

    for (Answer answer :
        List.of(
            sale.buyShoe("eve", "k"),
            sale.patch("{'paused':true}"),
            restock(),
            create(),
            sale.api().get(sale.path()),
            sale.api().get(sale.path() + "/events"),
            sale.api().delete(sale.path() + "?force=true"))) {
      assertThat(answer.expect("503 unavailable").text("detail")).contains("newer");
    }
    assertThat(golden.dump()).isEqualTo(before);
  }

  @Test
  void aNewerVersionIsListedAsUnreadableAndLoggedOnce() {
    SaleApi newer = sale.api().newSale("{'items':[{'sku':'shoe','stock':1}]}");
    create().expect("201");
    try (Log log = new Log()) {
      golden.redis.call("hset", "stockade:{" + newer.id() + "}:sale", "version", 3);

      for (int i = 0; i < 3; i++) {
        Answer listing = sale.api().get("/v1/sales").expect("200");
        assertThat(listing.objects("sales"))
            .extracting(each -> each.getString("id"))
            .containsExactly("golden");
        assertThat(listing.json().getJsonArray("unreadable")).containsExactly(newer.id());
      }
      sale.api()
          .put(newer.path() + "?dryRun=true", "{'items':[{'sku':'hat','stock':1}]}")
          .expect("503 unavailable");
      assertThat(log.linesWith("stored sale " + newer.id())).hasSize(1);
    }
  }

  /** Leaves a purchase in every status, and an event of every type. */
  private void runSale() {
    create().expect("201");
    restock().expect("200");
    Answer expired = keep(sale.buyShoe("eve", "k"));
    Wait.until("the hold is swept", () -> sale.counts("shoe").equals("95/0/0"));
    sale.read(expired).expect("200");
    sale.patch(
            "{'holdSeconds':600,'maxHoldSeconds':1800,'items':[{'sku':'sock','limitPerBuyer':5}]}")
        .expect("200");

    Api keyed = sale.api().withIdempotencyKey("k");
    Answer paid =
        keep(
            sale.via(keyed)
                .buy(
                    "{'buyer':'Zoë','reference':'cart-88','items':[{'sku':'shoe','quantity':2},{'sku':'sock','quantity':3}]}"));
    sale.act("confirm", paid, "'paymentReference':'pay-1'").expect("200");
    sale.via(keyed)
        .act("refund", paid, "'restock':true,'reason':'too small','items':[{'sku':'sock'}]")
        .expect("200");
    sale.act("extend", keep(sale.buyShoe("bob", "k")), "'seconds':900").expect("200");
    sale.act("cancel", keep(sale.buyShoe("cy", "k")), "'reason':'left'").expect("200");
    Answer refunded = keep(sale.via(keyed).buy("{'buyer':'di','items':[{'sku':'lace'}]}"));
    sale.act("confirm", refunded).expect("200");
    sale.act("refund", refunded, "'restock':false").expect("200");

    golden.nameTimes();
  }

  private Answer create() {
    return sale.api()
        .put(
            sale.path(),
            "{'items':[{'sku':'shoe','stock':100,'limitPerBuyer':4},{'sku':'sock','stock':1000000000000}],'limitPerBuyer':9,'opensAt':'2020-01-01T00:00:00Z','holdSeconds':1}");
  }

  private Answer restock() {
    return sale.via(sale.api().withIdempotencyKey("k"))
        .changeStock(
            "{'items':[{'sku':'shoe','delta':-5},{'sku':'lace','delta':7,'create':true,'limitPerBuyer':1}],'reason':'recount'}");
  }

  private Answer keep(Answer purchase) {
    return golden.keep(purchase.expect("201"));
  }
}
