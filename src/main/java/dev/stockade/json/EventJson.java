package dev.stockade.json;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Status;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An event as the contract shows it. */
public final class EventJson {
  private EventJson() {}

  public static void write(JsonOutput out, Event event) {
    out.number("seq", event.seq()).time("at", event.at()).text("type", event.kind().word());
    if (event.actor() != null) {
      out.text("actor", event.actor());
    }
    JsonOutput.Members particulars =
        switch (event.kind()) {
          case SALE_CREATED -> json -> saleCreated(json, (Event.SaleCreated) event);
          case SALE_CHANGED -> json -> saleChanged(json, (Event.SaleChanged) event);
          case STOCK_CHANGED -> json -> stockChanged(json, (Event.StockChanged) event);
          case QUEUE_DRAWN -> json -> json.text("seed", ((Event.QueueDrawn) event).seed());
          case PURCHASE_WAITING,
              PURCHASE_HELD,
              PURCHASE_CHANGED,
              PURCHASE_EXTENDED,
              PURCHASE_CONFIRMED,
              PURCHASE_PAYMENT_RECORDED,
              PURCHASE_CANCELLED,
              PURCHASE_EXPIRED,
              PURCHASE_REFUNDED,
              PURCHASE_EXCHANGED,
              PURCHASE_ERASED ->
              json -> ofPurchase(json, (Event.OfPurchase) event);
        };
    particulars.write(out);
  }

  private static void saleCreated(JsonOutput out, Event.SaleCreated event) {
    writeSale(
        out,
        event.rules(),
        event.items(),
        item ->
            writeNewItem(
                out.text("sku", item.sku()).number("stock", item.stock()),
                item.limitPerBuyer(),
                item.uses(),
                item.traits()));
  }

  private static void saleChanged(JsonOutput out, Event.SaleChanged event) {
    writeSale(out, event.rules(), event.items(), item -> ItemJson.write(out, item));
  }

  private static void stockChanged(JsonOutput out, Event.StockChanged event) {
    out.text("reason", event.reason());
    out.objects(
        "items",
        event.items(),
        item -> {
          out.text("sku", item.sku()).number("delta", item.delta()).flag("created", item.create());
          if (item.create()) {
            writeNewItem(out, item.limitPerBuyer(), item.uses(), item.traits());
          }
        });
  }

  private static void ofPurchase(JsonOutput out, Event.OfPurchase event) {
    Status previous = event.previousStatus();
    out.text("previousStatus", previous == null ? null : previous.word())
        .text("reason", event.reason());
    if (event.turn()) {
      out.flag("turn", true);
    }
    if (event.presale()) {
      out.flag("presale", true);
    }
    Event.Refund refund = event.refund();
    if (refund != null) {
      out.object(
          "refund",
          inner ->
              CartJson.write(inner.flag("restock", refund.restock()), "items", refund.items()));
    }
    if (event.kind() == Event.Kind.PURCHASE_CANCELLED) {
      PurchaseJson.writeCause(out, event.purchase());
    }
    if (event.lot() != null) {
      out.text("lot", event.lot());
    }
    if (event.previousCart() != null && !event.turn()) {
      CartJson.write(out, "previousItems", event.previousCart().items());
    }
    out.object("purchase", inner -> PurchaseJson.write(inner, event.purchase()));
  }

  private static <T> void writeSale(JsonOutput out, Rules rules, List<T> items, Consumer<T> item) {
    out.object(
        "sale",
        sale -> {
          RulesJson.write(sale, rules);
          sale.objects("items", items, item);
        });
  }

  private static void writeNewItem(
      JsonOutput out, @Nullable Long limit, Cart uses, ItemTraits traits) {
    CartJson.write(out.optionalNumber("limitPerBuyer", limit), "uses", uses);
    ItemJson.writeIfSet(out, traits);
  }
}
