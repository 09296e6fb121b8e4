package dev.stockade.http.feed;

import dev.stockade.http.json.JsonOutput;
import dev.stockade.http.json.PurchaseJson;
import dev.stockade.http.sale.SaleJson;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Status;
import java.util.List;
import java.util.function.Consumer;

/** An event as the contract shows it. */
final class EventJson {
  private EventJson() {}

  static void write(JsonOutput out, Event event) {
    out.number("seq", event.seq()).time("at", event.at()).text("type", event.type());
    if (event instanceof Event.PurchaseChanged changed) {
      writePurchase(out, changed);
    } else if (event instanceof Event.SaleCreated created) {
      writeSale(
          out,
          created.rules(),
          created.items(),
          item ->
              out.text("sku", item.sku())
                  .number("stock", item.stock())
                  .optionalNumber("limitPerBuyer", item.limitPerBuyer()));
    } else if (event instanceof Event.SaleChanged changed) {
      writeSale(
          out,
          changed.rules(),
          changed.items(),
          item ->
              out.text("sku", item.sku()).optionalNumber("limitPerBuyer", item.limitPerBuyer()));
    } else if (event instanceof Event.StockChanged changed) {
      out.text("reason", changed.reason())
          .objects(
              "items",
              changed.items(),
              item -> {
                out.text("sku", item.sku())
                    .number("delta", item.delta())
                    .flag("created", item.create());
                if (item.create()) {
                  out.optionalNumber("limitPerBuyer", item.limitPerBuyer());
                }
              });
    }
  }

  private static <T> void writeSale(JsonOutput out, Rules rules, List<T> items, Consumer<T> item) {
    out.object(
        "sale",
        sale -> {
          SaleJson.writeRules(sale, rules);
          sale.objects("items", items, item);
        });
  }

  private static void writePurchase(JsonOutput out, Event.PurchaseChanged event) {
    Status previous = event.previousStatus();
    out.text("previousStatus", previous == null ? null : previous.word())
        .text("reason", event.reason());
    Event.Refund refund = event.refund();
    if (refund != null) {
      out.object(
          "refund",
          inner ->
              inner
                  .flag("restock", refund.restock())
                  .objects(
                      "items",
                      refund.items().lines(),
                      line -> inner.text("sku", line.sku()).number("quantity", line.quantity())));
    }
    out.object("purchase", inner -> PurchaseJson.write(inner, event.purchase()));
  }
}
