package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a former holder sends, the unit that has gone to another buyer stays theirs. */
class StaleTokenTest {
  private static final List<Map.Entry<String, String>> ACTIONS =
      List.of(
          Map.entry("confirm", ""),
          Map.entry("confirm", "'reacquire':true"),
          Map.entry("extend", "'seconds':900"),
          Map.entry("refund", "'restock':true"),
          Map.entry("cancel", ""),
          Map.entry("confirm", "'reacquire':true"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expired   | 409 purchase-expired,409 all-held,409 purchase-expired,409 purchase-expired,200,409 purchase-cancelled
          cancelled | 409 purchase-cancelled,409 purchase-cancelled,409 purchase-cancelled,409 purchase-cancelled,200,409 purchase-cancelled
          refunded  | 409 purchase-refunded,409 purchase-refunded,409 purchase-refunded,200,409 purchase-refunded,409 purchase-refunded
          """)
  void aPurchaseThatIsOverCannotTouchItsFormerUnit(String end, String outcomes) {
    SaleApi sale = Sales.ofShoes(1);
    Answer ann = sale.buyShoe("ann", "key").expect("201");
    switch (end) {
      case "expired" -> new Tampering(sale.id()).makeOverdue(List.of(ann.text("id")));
      case "cancelled" -> sale.act("cancel", ann);
      default -> {
        sale.act("confirm", ann);
        sale.act("refund", ann, "'restock':true");
      }
    }
    sale.buyShoe("ann", "key").expect("409 purchase-" + end);
    Answer bob = sale.buyShoe("bob", "key").expect("201");
    JsonObject before = sale.read(bob).json();

    assertThat(tryEverything(sale, ann)).containsExactly(outcomes.split(",", -1));
    Answer crossed =
        new Answer(201, bob.headers(), bob.json().put("token", ann.text("token")).encode());
    assertThat(tryEverything(sale, crossed)).containsOnly("403 wrong-token");

    assertThat(sale.read(bob).json()).isEqualTo(before);
    assertThat(sale.counts("shoe")).isEqualTo("0/1/0");
    sale.act("confirm", bob).expect("200");
    sale.assertConsistent();
  }

  @Test
  void aTokenDoesNotOutliveItsSale() {
    SaleApi sale = Sales.ofShoes(1);
    Answer old = sale.buyShoe("ann", "key").expect("201");
    sale.api().delete(sale.path() + "?force=true").expect("204");
    sale.api().put(sale.path(), "{'items':[{'sku':'shoe','stock':1}]}").expect("201");
    assertThat(tryEverything(sale, old)).containsOnly("404 purchase-not-found");

    Answer renewed = sale.buyShoe("ann", "key").expect("201");

    assertThat(renewed.text("id")).isEqualTo(old.text("id"));
    assertThat(tryEverything(sale, old)).containsOnly("403 wrong-token");
    assertThat(sale.counts("shoe")).isEqualTo("0/1/0");
  }

  private static List<String> tryEverything(SaleApi sale, Answer purchase) {
    return ACTIONS.stream()
        .map(
            action ->
                Sales.via(sale, 1).act(action.getKey(), purchase, action.getValue()).outcome())
        .toList();
  }
}
