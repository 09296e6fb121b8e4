package dev.stockade.faults;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;

/**
 * What the service says of a sale once its rush is over.
 *
 * @param taken the units held or sold, by the live counters
 */
record Books(List<Entry> purchases, List<JsonObject> feed, long taken, boolean auditIsConsistent) {
  record Entry(String key, boolean confirmed) {}

  static Books of(SaleApi sale) {
    List<Entry> purchases = new ArrayList<>();
    String cursor = null;
    do {
      String from = cursor == null ? "" : "&cursor=" + cursor;
      Answer page = sale.api().get(sale.path() + "/purchases?limit=1000" + from).expect("200");
      for (JsonObject purchase : page.objects("purchases")) {
        boolean confirmed = purchase.getString("status").equals("confirmed");
        purchases.add(new Entry(purchase.getString("reference"), confirmed));
      }
      cursor = page.text("next");
    } while (cursor != null);

    JsonObject item = sale.read().objects("items").get(0);
    Answer audit = sale.api().get(sale.path() + "/audit?deep=true").expect("200");
    return new Books(
        purchases,
        sale.events(),
        item.getLong("held") + item.getLong("sold"),
        audit.json().getBoolean("consistent"));
  }
}
