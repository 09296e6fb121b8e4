package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit finds what was changed behind the service's back, and nothing else. */
class AuditTest {
  @ParameterizedTest
  @CsvSource({"available, 7", "held, 1", "sold, 2"})
  void namesTheItemAndBothNumbersOfACorruptedCounter(String counter, int truth) {
    SaleApi sale = tradedSale();

    new Tampering(sale.id()).setCounter(1, counter, 40);

    assertThat(discrepancies(sale)).containsExactly(discrepancy("shoe", counter, truth, 40));
  }

  @Test
  void namesACorruptedTotal() {
    SaleApi sale = tradedSale();

    RedisServer.shared().call("hincrby", new Tampering(sale.id()).key("sale"), "sold", 3);

    assertThat(discrepancies(sale)).containsExactly(discrepancy(null, "sold", 2, 5));
  }

  @Test
  void namesAnItemThatHasVanished() {
    SaleApi sale = tradedSale();

    RedisServer.shared().call("hdel", new Tampering(sale.id()).key("stock"), "\0\2");

    assertThat(discrepancies(sale)).containsExactly(discrepancy("hat", "available", 5, 0));
  }

  @Test
  void noticesALostEvent() {
    SaleApi sale = tradedSale();

    new Tampering(sale.id()).dropLatestEvents();

    assertThat(discrepancies(sale))
        .contains(discrepancy("shoe", "available", 8, 7), discrepancy("shoe", "held", 0, 1));
  }

  @Test
  void isConsistentThroughoutARush() {
    SaleApi sale = Sales.ofShoes(1_000);
    Future<?> rush =
        Future.all(IntStream.range(0, 8).mapToObj(i -> checkouts(Sales.via(sale, i), 80)).toList());

    do {
      sale.assertConsistent();
    } while (!rush.isComplete());

    rush.await();
    Answer audit = sale.api().get(sale.path() + "/audit");
    assertThat(audit.json())
        .isEqualTo(new JsonObject("{\"consistent\":true,\"seq\":1281,\"discrepancies\":[]}"));
  }

  private static Future<?> checkouts(SaleApi sale, int left) {
    return left == 0
        ? Future.succeededFuture()
        : sale.buyShoeAsync(null, null)
            .compose(hold -> sale.actAsync(left % 3 == 0 ? "cancel" : "confirm", hold, ""))
            .compose(ended -> checkouts(sale, left - 1));
  }

  private static SaleApi tradedSale() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':10},{'sku':'hat','stock':5}]}");
    sale.act("confirm", sale.buy("{'items':[{'sku':'shoe','quantity':2}]}")).expect("200");
    sale.buyShoe(null, null).expect("201");
    sale.assertConsistent();
    return sale;
  }

  private static List<JsonObject> discrepancies(SaleApi sale) {
    Answer audit = sale.api().get(sale.path() + "/audit").expect("200");
    assertThat(audit.json().getBoolean("consistent")).isFalse();
    return audit.objects("discrepancies");
  }

  private static JsonObject discrepancy(String sku, String counter, int recounted, int live) {
    return JsonObject.of("sku", sku, "counter", counter, "recounted", recounted, "live", live);
  }
}
