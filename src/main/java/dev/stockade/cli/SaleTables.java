package dev.stockade.cli;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.rush.TextTable;
import io.vertx.core.json.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;

/** Prints the API's sales for a person to read. */
final class SaleTables {
  private SaleTables() {}

  static void printList(List<JsonObject> sales, PrintWriter out) {
    if (sales.isEmpty()) {
      out.println("No sales.");
      return;
    }
    TextTable table =
        new TextTable(
            List.of("sale", "state", "items", "held", "sold", "waiting", "opens", "closes"));
    for (JsonObject sale : sales) {
      table.add(
          List.of(
              sale.getString("id"),
              sale.getString("state"),
              figure(sale.getJsonObject("totals"), "items"),
              figure(sale.getJsonObject("units"), "held"),
              figure(sale.getJsonObject("units"), "sold"),
              figure(sale.getJsonObject("purchases"), "waiting"),
              requireNonNullElse(sale.getString("opensAt"), "-"),
              requireNonNullElse(sale.getString("closesAt"), "-")));
    }
    table.print(out);
  }

  static void printSale(JsonObject sale, boolean inFull, PrintWriter out) {
    printList(List.of(sale), out);
    if (!inFull) {
      return;
    }
    JsonObject purchases = sale.getJsonObject("purchases");
    out.println();
    out.println(
        purchases.fieldNames().stream()
            .map(status -> figure(purchases, status) + " " + status)
            .collect(Collectors.joining(", ", "Purchases: ", "")));
    out.println();
    TextTable items = new TextTable(List.of("item", "stock", "available", "held", "sold"));
    for (Object each : sale.getJsonArray("items")) {
      JsonObject item = (JsonObject) each;
      items.add(
          List.of(
              item.getString("sku")
                  + (Boolean.TRUE.equals(item.getBoolean("paused")) ? " (paused)" : ""),
              figure(item, "stock"),
              figure(item, "available"),
              figure(item, "held"),
              figure(item, "sold")));
    }
    items.print(out);
  }

  private static String figure(JsonObject object, String field) {
    return TextTable.figure(object.getLong(field));
  }
}
