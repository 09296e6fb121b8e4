package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Limits;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sales and purchases that many tests start from. */
final class Sales {
  static final String CLOSE = "{'closesAt':'2020-01-01T00:00:00Z'}";

  private Sales() {}

  /** Rules are further members, such as {@code 'holdSeconds':0}. */
  static SaleApi ofShoes(long stock, String... rules) {
    String more = rules.length == 0 ? "" : "," + String.join(",", rules);
    return Instance.shared(0)
        .newSale("{'items':[{'sku':'shoe','stock':" + stock + "}]" + more + "}");
  }

  /** The same sale through one of two instances, taken by turns as the number rises. */
  static SaleApi via(SaleApi sale, int number) {
    return sale.via(Instance.shared(number));
  }

  /** Buys a shoe each for the buyers b0, b1 and so on. */
  static List<Answer> buyShoes(SaleApi sale, int buyers) {
    List<Answer> purchases = Crowd.of(buyers, i -> via(sale, i).buyShoeAsync("b" + i, null));
    purchases.forEach(purchase -> purchase.expect("201"));
    return purchases;
  }

  /** Buys carts of a hundred lines, which between them name each of the first SKUs once. */
  static List<Answer> buyFullCarts(SaleApi sale, int carts) {
    List<Answer> purchases =
        Crowd.of(
            carts,
            i ->
                sale.api()
                    .send(
                        HttpMethod.POST,
                        sale.path() + "/purchases",
                        items(100 * i, 100, "quantity", 1).put("buyer", "ann")));
    purchases.forEach(purchase -> purchase.expect("201"));
    return purchases;
  }

  /** Sends so many entries, in full batches, one batch after the other. */
  static List<Answer> inBatches(SaleApi sale, int entries, IntFunction<String> entry) {
    List<Answer> results = new ArrayList<>();
    while (results.size() < entries) {
      int end = Math.min(entries, results.size() + Limits.BATCH_ENTRIES);
      results.addAll(sale.batch(IntStream.range(results.size(), end).mapToObj(entry).toList()));
    }
    return results;
  }

  static FairnessAudit assertFair(List<JsonObject> feed) {
    FairnessAudit audit = new FairnessAudit();
    feed.forEach(audit::replay);
    assertThat(audit.breach()).isNull();
    return audit;
  }

  /** A body whose items have the SKUs s0, s1 and so on, and one more member each. */
  static JsonObject items(int first, int count, String member, Object value) {
    return JsonObject.of(
        "items",
        new JsonArray(
            IntStream.range(first, first + count)
                .mapToObj(i -> JsonObject.of("sku", "s" + i, member, value))
                .toList()));
  }

  /** The sale's totals, as {@code available/held/sold}. */
  static String totals(SaleApi sale) {
    JsonObject totals = sale.api().get(sale.path() + "?sku=none").json().getJsonObject("totals");
    return totals.getLong("available")
        + "/"
        + totals.getLong("held")
        + "/"
        + totals.getLong("sold");
  }

  static List<String> ids(List<Answer> purchases) {
    return purchases.stream().map(purchase -> purchase.text("id")).toList();
  }

  static Instant time(JsonObject json, String member) {
    return Instant.parse(json.getString(member));
  }
}
