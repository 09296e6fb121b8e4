package dev.stockade.json;

import dev.stockade.inventory.Odds;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.Ticket;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A purchase as the contract shows it. */
public final class PurchaseJson {
  private PurchaseJson() {}

  public static void write(JsonOutput out, Purchase purchase) {
    write(out, purchase, null, List.of());
  }

  public static void writeWithToken(JsonOutput out, Receipt receipt, String publicUrl) {
    write(out, receipt.purchase(), receipt.token(), receipt.remaining());
    Ticket ticket = receipt.ticket();
    if (ticket != null) {
      out.text("waitUrl", ticket.url(publicUrl));
    }
    writePlaceIfAny(out, receipt);
  }

  public static void writeWithoutToken(JsonOutput out, Receipt receipt) {
    write(out, receipt.purchase());
    writePlaceIfAny(out, receipt);
  }

  public static void writePlace(JsonOutput out, Place place) {
    out.optionalNumber("ahead", place.ahead()).number("left", place.left());
    out.flag("soldOut", place.soldOut()).number("pollSeconds", place.pollSeconds());
  }

  private static void writePlaceIfAny(JsonOutput out, Receipt receipt) {
    Place place = receipt.place();
    if (place != null) {
      out.object("place", inner -> writePlace(inner, place));
    }
  }

  private static void write(
      JsonOutput out, Purchase purchase, @Nullable String token, List<Long> remaining) {
    out.text("id", purchase.id())
        .text("sale", purchase.sale())
        .text("status", purchase.status().word());
    if (token != null) {
      out.text("token", token);
    }
    out.text("buyer", purchase.buyer()).text("reference", purchase.reference());
    Iterator<Long> left = remaining.iterator();
    out.objects(
        "items",
        purchase.cart().lines(),
        line -> {
          out.text("sku", line.sku()).number("quantity", line.quantity());
          out.number("refunded", purchase.refunded().quantityOf(line.sku()));
          out.number("restocked", purchase.restocked().quantityOf(line.sku()));
          if (left.hasNext()) {
            out.number("remaining", left.next());
          }
        });
    out.text("paymentReference", purchase.paymentReference());
    out.time("createdAt", purchase.createdAt()).time("updatedAt", purchase.updatedAt());
    out.time("heldAt", purchase.heldAt())
        .time("expiresAt", purchase.expiresAt())
        .time("confirmedAt", purchase.confirmedAt());
    writeOdds(out, purchase.odds());
    if (purchase.status() == Status.CANCELLED) {
      writeCause(out, purchase);
    }
    if (purchase.erased()) {
      out.flag("erased", true);
    }
  }

  public static void writeCause(JsonOutput out, Purchase purchase) {
    out.text("cause", purchase.cause() == null ? null : purchase.cause().word());
  }

  private static void writeOdds(JsonOutput out, Odds odds) {
    if (odds.weight() > 1) {
      out.number("weight", odds.weight());
    }
    if (!odds.alternatives().isEmpty()) {
      CartJson.write(out, "alternatives", odds.alternatives());
    }
    if (odds.choice() != null) {
      out.number("choice", odds.choice());
    }
  }
}
