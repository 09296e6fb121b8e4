package dev.stockade.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits, blocks and erasure, for very many buyers and for a buyer with very many purchases. */
class OwnersTest {
  private static final int MANY = 300;

  @Test
  void aThousandBuyersAndAThousandIdentitiesAreCountedAndThenBlockedAtOnce() {
    SaleApi sale = Sales.ofShoes(10, "'queue':{}");
    Sales.inBatches(sale, 1_510, i -> buy("b" + i, "card:" + i, true));
    JsonObject block =
        JsonObject.of(
            "buyers",
            names("b", 0, 1_000),
            "identities",
            names("CARD:", 500, 1_000),
            "reason",
            "bots");
    long seq = sale.read().json().getLong("seq");

    assertThat(block(sale, "?dryRun=true", block)).isEqualTo(1_500);
    assertThat(sale.read().json().getLong("seq")).isEqualTo(seq);
    sale.buy(order("b999", "card:new", false)).expect("409 all-held");

    assertThat(block(sale, "", block)).isEqualTo(1_500);
    assertThat(block(sale, "", block)).isZero();
    assertThat(sale.api().get(sale.path() + "/purchases?status=held").objects("purchases"))
        .extracting(purchase -> purchase.getString("buyer"))
        .hasSameElementsAs(names("b", 1_500, 10));
    assertThat(sale.read().json().getJsonObject("queue").getLong("turns"))
        .as("none for a blocked buyer")
        .isLessThanOrEqualTo(10);
    sale.buy(order("b999", "card:new", true)).expect("409 buyer-blocked");
    sale.buy(order("new", "card:1499", true)).expect("409 buyer-blocked");
    sale.assertConsistent();
  }

  @Test
  void aLimitAndABlockReachEveryOneOfABuyersHundredsOfPurchases() {
    SaleApi sale = Sales.ofShoes(1_000, "'limitPerBuyer':" + MANY);
    List<Answer> purchases = Sales.inBatches(sale, MANY, i -> buy("ann", "card:1", false));
    sale.buy(order("ann", "card:2", false)).expect("409 limit-exceeded");
    sale.buy(order("bob", "card:1", false)).expect("409 limit-exceeded");
    sale.act("confirm", purchases.get(20)).expect("200");

    assertThat(block(sale, "", JsonObject.of("identities", List.of("card:1")))).isEqualTo(MANY - 1);

    assertThat(sale.counts("shoe")).isEqualTo("999/0/1");
    block(sale, "", JsonObject.of("identities", List.of("card:1"), "blocked", false));
    String allThatIsLeft =
        "{'buyer':'bob','identities':['card:1'],'items':[{'sku':'shoe','quantity':%d}]}";
    sale.buy(allThatIsLeft.formatted(MANY)).expect("409 limit-exceeded");
    sale.buy(allThatIsLeft.formatted(MANY - 1)).expect("201");
  }

  @Test
  void erasingHundredsOfPurchasesInAnyOrderKeepsTheOthersAndAtLastLeavesNoOwner() {
    SaleApi sale = Sales.ofShoes(1_000, "'limitPerBuyer':" + MANY);
    List<String> ids =
        new ArrayList<>(Sales.ids(Sales.inBatches(sale, MANY, i -> buy("ann", "card:1", false))));
    Collections.shuffle(ids, new Random(1));
    JsonObject ann = JsonObject.of("buyers", List.of("ann"));

    force(sale, "confirm", ids.subList(0, 200));
    force(sale, "erase", ids.subList(0, 200));

    assertThat(block(sale, "?dryRun=true", ann)).isEqualTo(MANY - 200);
    assertThat(sale.buy("{'buyer':'ann','items':[{'sku':'shoe','quantity':201}]}").outcome())
        .isEqualTo("409 limit-exceeded");
    ids.add(
        sale.buy("{'buyer':'ann','items':[{'sku':'shoe','quantity':200}]}")
            .expect("201")
            .text("id"));

    force(sale, "cancel", ids.subList(200, ids.size()));
    force(sale, "erase", ids.subList(200, ids.size()));

    assertThat(RedisServer.shared().call("hkeys", new Tampering(sale.id()).key("owners")))
        .as("only the placeholder")
        .map(Object::toString)
        .containsExactly("");
    sale.assertConsistent();
  }

  @Test
  void anErasureAmongThousandsOfPurchasesTakesShortCallsAndTheNextOnesAreCheap() {
    String order =
        "{'action':'buy','body':{'buyer':'ann','identities':['a','b','c','d','e'],'items':[{'sku':'shoe'}]}}";
    try (Instance own =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis=30000")) {
      SaleApi sale = own.api().newSale("{'holdSeconds':0,'items':[{'sku':'shoe','stock':6000}]}");
      List<String> ids = Sales.ids(Sales.inBatches(sale, 6_000, i -> order));
      ToDoubleFunction<List<String>> callsToErase =
          some -> {
            double before = Scrape.of(own.management()).value("stockade_batch_size_count");
            force(sale, "erase", some);
            return Scrape.of(own.management()).value("stockade_batch_size_count") - before;
          };

      assertThat(callsToErase.applyAsDouble(ids.subList(5_000, 5_001))).isGreaterThan(1);
      assertThat(callsToErase.applyAsDouble(ids.subList(5_001, 5_101))).isLessThan(20);
      // From opposite ends by turns, so that searches are under way while ids move.
      force(
          sale,
          "erase",
          IntStream.range(0, 40).mapToObj(i -> ids.get(i % 2 == 0 ? i : 5_999 - i)).toList());

      sale.assertConsistent();
      own.api().delete(sale.path() + "?force=true").expect("204");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0x200b, 0x200e, 0xad, 0x2060, 0x202a, 0xfeff, 0xfe0f, 0xe0041})
  void anInvisibleCharacterEvadesNoLimitBlockOrSearch(int codePoint) {
    String disguised = "ann" + Character.toString(codePoint) + "@example.com";
    SaleApi sale = Sales.ofShoes(9, "'limitPerBuyer':1");
    Answer byIdentity = sale.buy(order("first", disguised, false)).expect("201");
    Answer byName = sale.buyShoe(disguised, null).expect("201");

    sale.buy(order("second", "ann@example.com", false)).expect("409 limit-exceeded");
    for (String text : List.of("ann@example.com", disguised)) {
      assertThat(
              sale.api()
                  .get(sale.path() + "/purchases?q=" + URLEncoder.encode(text, UTF_8))
                  .objects("purchases"))
          .extracting(purchase -> purchase.getString("id"))
          .containsExactlyInAnyOrder(byIdentity.text("id"), byName.text("id"));
    }
    assertThat(block(sale, "", JsonObject.of("identities", List.of("ann@example.com"))))
        .isEqualTo(1);
  }

  @Test
  void aWaitingCartShrinksUnderALoweredLimitAndItsTurnIsForTheSmallerCart() {
    SaleApi sale = Sales.ofShoes(0, "'limitPerBuyer':4", "'queue':{}");
    Answer ann =
        sale.buy("{'buyer':'ann','wait':true,'items':[{'sku':'shoe','quantity':4}]}").expect("202");
    sale.patch("{'limitPerBuyer':2}").expect("200");

    sale.act("change", ann, "'items':[{'sku':'shoe','quantity':3}]").expect("200");
    sale.act("change", ann, "'items':[{'sku':'shoe','quantity':4}]").expect("409 limit-exceeded");
    sale.changeStock("{'items':[{'sku':'shoe','delta':4}]}").expect("200");

    assertThat(sale.counts("shoe")).isEqualTo("1/3/0");
  }

  private static void force(SaleApi sale, String action, List<String> ids) {
    assertThat(
            Sales.inBatches(
                sale,
                ids.size(),
                i -> "{'action':'" + action + "','id':'" + ids.get(i) + "','body':{'force':true}}"))
        .allSatisfy(answer -> answer.expect("200"));
  }

  private static long block(SaleApi sale, String query, JsonObject request) {
    return sale.api()
        .post(sale.path() + "/blocks" + query, request)
        .expect("200")
        .json()
        .getLong("cancelled");
  }

  private static List<String> names(String prefix, int first, int count) {
    return IntStream.range(first, first + count).mapToObj(i -> prefix + i).toList();
  }

  private static String order(String buyer, String identity, boolean wait) {
    return "{'buyer':'%s','identities':['%s'],'wait':%b,'items':[{'sku':'shoe'}]}"
        .formatted(buyer, identity, wait);
  }

  private static String buy(String buyer, String identity, boolean wait) {
    return "{'action':'buy','body':" + order(buyer, identity, wait) + "}";
  }
}
