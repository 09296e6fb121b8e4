package dev.stockade.http.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sales that are costly to read. Their SKUs are as long as they may be, so a few go a long way. */
final class LargeSales {
  private LargeSales() {}

  /** Reading it takes about 380 bytes an item. */
  static SaleApi ofItems(Api api, int items) {
    SaleApi sale = api.sale("large-" + Ids.random());
    try {
      assertThat(Wire.exchange(api, Wire.last("PUT", sale.path(), definition(items))))
          .startsWith("HTTP/1.1 201");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sale;
  }

  /** Each purchase has 100 lines, and an event of 26 KB. */
  static SaleApi ofPurchases(Api api, int purchases) {
    SaleApi sale = ofItems(api, 100);
    String cart = items(100, "");
    assertThat(
            Crowd.of(purchases, n -> api.send(HttpMethod.POST, sale.path() + "/purchases", cart)))
        .allMatch(answer -> answer.status() == 201);
    return sale;
  }

  static String definition(int items) {
    return items(items, ",\"stock\":1000000");
  }

  static String sku(int number) {
    return number + "x".repeat(250);
  }

  private static String items(int count, String members) {
    return IntStream.range(0, count)
        .mapToObj(n -> "{\"sku\":\"" + sku(n) + "\"" + members + "}")
        .collect(Collectors.joining(",", "{\"items\":[", "]}"));
  }
}
