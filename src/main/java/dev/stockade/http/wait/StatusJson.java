package dev.stockade.http.wait;

import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.TicketView;
import dev.stockade.json.JsonOutput;
import dev.stockade.json.PurchaseJson;
import java.util.stream.Stream;

/** What a ticket shows. A link may be passed around, so it says nothing about the buyer. */
final class StatusJson {
  private StatusJson() {}

  static void write(JsonOutput out, TicketView view) {
    writeState(out, view);
    out.text("title", view.title());
    out.objects(
        "items",
        view.purchase().cart().lines(),
        line ->
            out.text("sku", line.sku())
                .text("name", view.names().get(line.sku()))
                .number("quantity", line.quantity()));
    out.text("checkoutUrl", view.checkoutUrl());
    Stream.of(Rule.SHOP_URL, Rule.LOGO_URL, Rule.ACCENT, Rule.MESSAGE)
        .forEach(rule -> out.text(rule.field(), view.rules().text(rule)));
  }

  /** What the page's script starts from. The rest can be long, and is on the page already. */
  static void writeState(JsonOutput out, TicketView view) {
    Purchase purchase = view.purchase();
    out.text("status", purchase.status().word()).text("saleState", view.saleState().word());
    out.time("opensAt", view.opensAt()).time("now", view.now());
    out.time("expiresAt", purchase.expiresAt());
    Place place = view.place();
    if (place == null) {
      out.text("place", null);
    } else {
      out.object("place", inner -> PurchaseJson.writePlace(inner, place));
    }
    out.text("lot", view.lot());
    PurchaseJson.writeCause(out, view.purchase());
    TicketView.Draw draw = view.draw();
    if (draw == null) {
      out.text("draw", null);
    } else {
      out.object(
          "draw",
          inner ->
              inner
                  .text("commitment", draw.commitment())
                  .text("seed", draw.seed())
                  .number("weight", draw.weight()));
    }
  }
}
