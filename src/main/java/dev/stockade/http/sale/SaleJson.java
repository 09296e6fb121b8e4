package dev.stockade.http.sale;

import dev.stockade.http.json.JsonOutput;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import java.util.Locale;

/** A sale as the contract shows it. */
public final class SaleJson {
  private SaleJson() {}

  public static void write(JsonOutput out, Sale sale) {
    writeSummary(out, sale);
    out.objects(
        "items",
        sale.items(),
        item -> {
          out.text("sku", item.sku());
          writeCounts(out, item.counts());
          out.optionalNumber("limitPerBuyer", item.limitPerBuyer());
        });
  }

  public static void writeSummary(JsonOutput out, Sale sale) {
    out.text("id", sale.id())
        .text("state", sale.state().name().toLowerCase(Locale.ROOT))
        .time("createdAt", sale.createdAt());
    writeRules(out, sale.rules());
    out.number("seq", sale.seq()).time("now", sale.now());
    out.object(
        "totals", totals -> writeCounts(totals.number("items", sale.itemCount()), sale.totals()));
  }

  public static void writeRules(JsonOutput out, Rules rules) {
    out.flag("paused", rules.paused())
        .time("opensAt", rules.opensAt())
        .time("closesAt", rules.closesAt());
    out.optionalNumber("limitPerBuyer", rules.limitPerBuyer());
    out.number("holdSeconds", rules.holdSeconds()).number("maxHoldSeconds", rules.maxHoldSeconds());
  }

  private static void writeCounts(JsonOutput out, Counts counts) {
    out.number("stock", counts.stock()).number("available", counts.available());
    out.number("held", counts.held()).number("sold", counts.sold());
  }
}
