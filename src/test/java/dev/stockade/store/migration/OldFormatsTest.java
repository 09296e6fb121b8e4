package dev.stockade.store.migration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.store.GoldenFile;
import dev.stockade.store.GoldenSale;
import dev.stockade.store.Keys;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.IndexProbe;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The released files open through the migration. Each test tells a file's story to today's engine,
 * which must then show the same as the migrated file does.
 */
class OldFormatsTest {
  private static final String FIRST_DEFINITION =
      """
      {'items':[{'sku':'shoe','stock':100,'limitPerBuyer':4},{'sku':'sock','stock':1000000000000}],
       'limitPerBuyer':9,'opensAt':'2020-01-01T00:00:00Z','holdSeconds':1}
      """;
  private static final String RECOUNT =
      "{'items':[{'sku':'shoe','delta':-5},{'sku':'lace','delta':7,'create':true,'limitPerBuyer':1}],'reason':'recount'}";
  private static final String SECOND_DEFINITION =
      """
      {'items':[{'sku':'floor','stock':4},{'sku':'shoe','stock':3,'uses':[{'sku':'floor'}]}],
       'limitPerBuyer':20,'limitCountsRefunded':true,
       'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2100-01-01T00:00:00Z',
       'queue':{'turnSeconds':300,'maxHeld':50,'title':'Früh','checkoutUrl':'https://shop.example/pay'}}
      """;
  private static final String KITS =
      "{'items':[{'sku':'kit','delta':20,'create':true,'uses':[{'sku':'floor','quantity':2}]}]}";
  private static final String SHOE = "'items':[{'sku':'shoe'}]";

  @AutoClose private final GoldenSale fresh = new GoldenSale();
  @AutoClose private final GoldenSale migrated = new GoldenSale();
  private final SaleApi sale = migrated.sale;

  @Test
  void version1OpensWholeAndGoesOnSelling() {
    tellFirstStory(fresh);
    GoldenFile.load(migrated.redis, 1);

    assertBothShowTheSame();

    Answer replay = sale.buyShoe("bob", "k").expect("200");
    assertThat(replay.text("token")).isEqualTo(GoldenFile.TOKEN);
    assertThat(sale.act("confirm", replay).expect("200").text("createdAt"))
        .isEqualTo("2026-01-01T00:00:00.000Z");
    migrated.keyed.changeStock(RECOUNT).expect("200");
    sale.api().put(sale.path(), FIRST_DEFINITION).expect("200");
    sale.buy("{'buyer':'Zoë','items':[{'sku':'shoe','quantity':3}]}").expect("409 limit-exceeded");
    assertThat(sale.counts("shoe")).isEqualTo("92/0/3");
    sale.assertConsistent();
  }

  @Test
  void version2OpensWholeAndGoesOnGivingTurns() {
    tellSecondStory(fresh);
    GoldenFile.load(migrated.redis, 2);

    assertBothShowTheSame();

    sale.api().put(sale.path(), SECOND_DEFINITION).expect("200");
    migrated.byAnn.changeStock(KITS).expect("200");
    assertThat(sale.counts("kit")).isEqualTo("20/0/0");
    Answer waiting =
        migrated.buy("di", "'wait':true,'items':[{'sku':'kit','quantity':9}]").expect("202");
    sale.buy("{'buyer':'di','wait':true," + SHOE + "}").expect("409 already-waiting");
    sale.changeStock("{'items':[{'sku':'floor','delta':18}]}").expect("200");
    sale.patch("{'queue':{'maxHeld':null}}").expect("200");
    assertThat(sale.read(waiting).text("status")).isEqualTo("held");
    migrated
        .buy("zed", "'identities':['CARD: 1'],'items':[{'sku':'floor','quantity':19}]")
        .expect("409 limit-exceeded");
    sale.assertConsistent();
  }

  @ParameterizedTest
  @CsvSource({"1, cart-88|too small", "2, OcrQp1NXlBlv6eMb"})
  void anErasureLeavesNothingOfAMigratedPurchase(int version, String otherTexts)
      throws IOException {
    GoldenFile.load(migrated.redis, version);
    String[] texts = ("Zoë|pay-1|" + otherTexts).split("\\|");
    assertThat(dump(UTF_8)).contains(texts);

    String id =
        sale.api()
            .get(sale.path() + "/purchases?q=pay-1")
            .objects("purchases")
            .get(0)
            .getString("id");
    sale.api().post(sale.path() + "/purchases/" + id + "/erase", "{'force':true}").expect("200");

    assertThat(dump(UTF_8)).contains("bob").doesNotContain(texts);
    for (String hash : List.of(Ids.buyer("golden", "Zoë"), Ids.identity("golden", "card:1"))) {
      assertThat(dump(ISO_8859_1))
          .doesNotContain(new String(StoredRecord.Owners.packed(hash), ISO_8859_1));
    }
    sale.assertConsistent();
  }

  private String dump(Charset charset) throws IOException {
    migrated.redis.call("config", "set", "rdbcompression", "no");
    migrated.redis.call("save");
    return new String(Files.readAllBytes(migrated.redis.folder().resolve("dump.rdb")), charset);
  }

  /** The releases recorded neither why a purchase was cancelled, nor an actor for --admin-keys. */
  private void assertBothShowTheSame() {
    assertThat(migrated.everythingShown())
        .isEqualTo(
            fresh.everythingShown().stream()
                .map(body -> body.replaceAll(",\"cause\":\"[a-z]+\"", ",\"cause\":null"))
                .map(body -> body.replace("\"actor\":\"admin\",", ""))
                .toList());
    // The golden files have only the sale's own keys.
    migrated.redis.call("zadd", "stockade:{_catalog}:sales", 0, "golden");
    migrated.redis.call("hset", "stockade:{_catalog}:state", "version", "listed");
    new IndexProbe(migrated.redis, "golden").catchUp();
    assertThat(sale.api().get("/v1/purchases?q=BOB").objects("purchases")).hasSize(1);
    assertThat(migrated.redis.call("keys", GoldenFile.STEM + "*").stream().map(Object::toString))
        .containsExactlyInAnyOrderElementsOf(new Keys("stockade").ofSale("golden"));
    assertThat(
            migrated.redis.call("hkeys", GoldenFile.STEM + "sale").stream().map(Object::toString))
        .containsExactlyInAnyOrderElementsOf(
            fresh.redis.call("hkeys", GoldenFile.STEM + "sale").stream()
                .map(Object::toString)
                .toList());
  }

  /** Leaves a purchase in every status of format 1, and an event of every type. */
  private static void tellFirstStory(GoldenSale golden) {
    SaleApi sale = golden.sale;
    sale.api().put(sale.path(), FIRST_DEFINITION).expect("201");
    golden.keyed.changeStock(RECOUNT).expect("200");
    golden.buy("eve", SHOE).expect("201");
    Wait.until("the hold is swept", () -> sale.counts("shoe").equals("95/0/0"));
    sale.patch(
            "{'holdSeconds':600,'maxHoldSeconds':1800,'items':[{'sku':'sock','limitPerBuyer':5}]}")
        .expect("200");

    Answer paid =
        golden.buy(
            "Zoë",
            "'reference':'cart-88','items':[{'sku':'shoe','quantity':2},{'sku':'sock','quantity':3}]");
    sale.act("confirm", paid, "'paymentReference':'pay-1'").expect("200");
    golden
        .keyed
        .act("refund", paid, "'restock':true,'reason':'too small','items':[{'sku':'sock'}]")
        .expect("200");
    sale.act("extend", golden.buy("bob", SHOE), "'seconds':900").expect("200");
    sale.act("cancel", golden.buy("cy", SHOE), "'reason':'left'").expect("200");
    Answer refunded = golden.buy("di", "'items':[{'sku':'lace'}]");
    sale.act("confirm", refunded).expect("200");
    sale.act("refund", refunded, "'restock':false").expect("200");
  }

  /** Leaves every field of format 2 somewhere. */
  private static void tellSecondStory(GoldenSale golden) {
    SaleApi sale = golden.sale;
    SaleApi byAnn = golden.byAnn;
    byAnn.api().put(sale.path(), SECOND_DEFINITION).expect("201");
    golden.fixSeed();
    byAnn.changeStock(KITS).expect("200");

    Answer fan = golden.buy("Zoë", "'presale':true,'identities':['card:1']," + SHOE).expect("201");
    byAnn.act("change", fan, "'items':[{'sku':'shoe','quantity':2}]").expect("200");
    sale.act("confirm", fan).expect("200");
    sale.act("confirm", fan, "'paymentReference':'pay-1'").expect("200");
    byAnn.act("refund", fan, "'restock':true," + SHOE).expect("200");

    golden.buy("bob", "'wait':true," + SHOE).expect("202");
    sale.act("cancel", golden.buy("cy", "'wait':true," + SHOE).expect("202")).expect("200");
    golden.buy("di", "'wait':true,'items':[{'sku':'kit','quantity':9}]").expect("202");
    byAnn.patch("{'opensAt':'2020-01-02T00:00:00Z'}").expect("200");
    golden.keyed.patch("{'paused':true}").expect("200");
    golden.buy("fay", "'wait':true,'items':[{'sku':'floor'}]").expect("202");
    golden.keyed.patch("{'paused':false,'queue':{'maxHeld':1}}").expect("200");
  }
}
