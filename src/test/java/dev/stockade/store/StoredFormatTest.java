package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Event;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Pins what a sale looks like in Redis. A released version's file is never edited: a new version
 * gets a file of its own, and the old ones must open through the migration. Until a version is
 * released, {@code -Dformat.write=true} writes its file again.
 */
class StoredFormatTest {
  private static final int VERSION = 3;
  private static final String HEADER =
      "# Format version 3, written as v1.txt is. An entry of the stream `events` has its id in the middle.";
  private static final String DEFINITION =
      """
      {'items':[{'sku':'floor','stock':4,'capacityOnly':true},
        {'sku':'shoe','name':'Shoe','stock':3,'limitPerBuyer':3,'uses':[{'sku':'floor'}]},{'sku':'hat','stock':9}],
       'limitPerBuyer':20,'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2100-01-01T00:00:00Z','holdSeconds':1,
       'maxHoldSeconds':1800,'queue':{'turnSeconds':300,'maxHeld':50,'title':'Früh','endsAt':'2101-01-01T00:00:00Z'}}
      """;
  private static final String KITS =
      "{'reason':'new','items':[{'sku':'kit','delta':20,'create':true,'uses':[{'sku':'floor','quantity':2}]}]}";
  private static final String HAT = "'items':[{'sku':'hat'}]";
  private static final String NINE_KITS = "'wait':true,'items':[{'sku':'kit','quantity':9}]";

  @AutoClose private final GoldenSale golden = new GoldenSale();
  private final SaleApi sale = golden.sale;

  @Test
  void aSaleIsWrittenAsVersion3WhichOpensWholeAndGoesOn() throws IOException {
    runSale();
    List<String> written = golden.dump();
    if (Boolean.getBoolean("format.write")) {
      Files.write(
          GoldenFile.of(VERSION), Stream.concat(Stream.of(HEADER), written.stream()).toList());
    }
    assertThat(written).isEqualTo(GoldenFile.lines(VERSION));

    try (GoldenSale loaded = new GoldenSale()) {
      GoldenFile.load(loaded.redis, VERSION);
      assertThat(loaded.everythingShown()).isEqualTo(golden.everythingShown());
      loaded.sale.api().put(sale.path(), DEFINITION).expect("200");
      loaded.byAnn.changeStock(KITS).expect("200");
      Answer waiting = loaded.buy("di", NINE_KITS).expect("202");
      loaded.buy("bot", HAT).expect("409 buyer-blocked");
      loaded.sale.changeStock("{'items':[{'sku':'floor','delta':20}]}").expect("200");
      assertThat(loaded.sale.read(waiting).text("status")).isEqualTo("held");
      assertThat(loaded.sale.counts("kit")).isEqualTo("11/9/0");
      loaded.sale.assertConsistent();
    }
  }

  @Test
  void aNewerVersionIsLeftAlone() {
    GoldenFile.load(golden.redis, VERSION);
    golden.redis.call("hset", GoldenFile.STEM + "sale", "version", VERSION + 1);
    List<String> before = GoldenFile.dump(golden.redis, UnaryOperator.identity());

    for (Answer answer :
        List.of(
            sale.buyShoe("eve", "k"),
            sale.patch("{'paused':true}"),
            sale.changeStock(KITS),
            sale.api().put(sale.path(), DEFINITION),
            sale.api().get(sale.path()),
            sale.api().get(sale.path() + "/events"),
            sale.api().delete(sale.path() + "?force=true"))) {
      assertThat(answer.expect("503 unavailable").text("detail")).contains("newer");
    }
    assertThat(GoldenFile.dump(golden.redis, UnaryOperator.identity())).isEqualTo(before);
  }

  @Test
  void aNewerVersionIsListedAsUnreadableAndLoggedOnce() {
    SaleApi newer = sale.api().newSale("{'items':[{'sku':'shoe','stock':1}]}");
    sale.api().put(sale.path(), DEFINITION).expect("201");
    try (Log log = new Log()) {
      golden.redis.call("hset", "stockade:{" + newer.id() + "}:sale", "version", VERSION + 1);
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

  /** Leaves a purchase in every status, and an event of every kind. */
  private void runSale() {
    golden.byAnn.api().put(sale.path(), DEFINITION).expect("201");
    golden.fixSeed();
    golden.byAnn.changeStock(KITS).expect("200");
    golden.buy("eve", "'presale':true," + HAT).expect("201");
    Wait.until("the hold is swept", () -> sale.counts("hat").equals("9/0/0"));
    golden
        .keyed
        .patch("{'holdSeconds':600,'items':[{'sku':'hat','name':'Hat','limitPerBuyer':5}]}")
        .expect("200");
    runPresale();
    runQueue();
    assertThat(sale.events())
        .extracting(event -> event.getString("type"))
        .containsAll(Stream.of(Event.Kind.values()).map(Event.Kind::word).toList());
  }

  private void runPresale() {
    Answer fan =
        golden
            .buy("Zoë", "'presale':true,'reference':'cart-88','identities':['card:1']," + HAT)
            .expect("201");
    golden.byAnn.act("change", fan, "'items':[{'sku':'shoe'}]").expect("200");
    sale.act("extend", fan, "'seconds':900,'identities':['card:2']").expect("200");
    sale.act("confirm", fan).expect("200");
    sale.act("confirm", fan, "'paymentReference':'pay-1'").expect("200");
    golden
        .byAnn
        .act("exchange", fan, "'reason':'a pair','items':[{'sku':'shoe','quantity':2}]")
        .expect("200");
    golden
        .byAnn
        .act("refund", fan, "'restock':true,'reason':'too small','items':[{'sku':'shoe'}]")
        .expect("200");

    Answer gone = golden.buy("gus", "'presale':true," + HAT).expect("201");
    sale.act("confirm", gone).expect("200");
    golden.keyed.act("refund", gone, "'restock':false").expect("200");
    sale.api()
        .post(sale.path() + "/purchases/" + gone.text("id") + "/erase", "{'force':true}")
        .expect("200");
  }

  private void runQueue() {
    golden.buy("bob", NINE_KITS + ",'weight':2,'alternatives':[[{'sku':'shoe'}]]").expect("202");
    sale.act("cancel", golden.buy("cy", "'wait':true," + HAT).expect("202"), "'reason':'left'")
        .expect("200");
    golden.buy("di", NINE_KITS).expect("202");
    Answer undecided =
        golden
            .buy(
                "fay",
                "'wait':true,'items':[{'sku':'hat','quantity':5},{'sku':'kit','quantity':5}]")
            .expect("202");
    sale.api().post(sale.path() + "/blocks", "{'buyers':['bot']}").expect("200");
    golden.byAnn.patch("{'opensAt':'2020-01-02T00:00:00Z'}").expect("200");
    golden
        .keyed
        .act("change", undecided, "'items':[{'sku':'kit'},{'sku':'shoe','quantity':2}]")
        .expect("200");
  }
}
