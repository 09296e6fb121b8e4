package dev.stockade.cli;

import static java.util.stream.Collectors.joining;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Words the answer to an import for a terminal. An older service answers fewer fields. */
final class ImportReport {
  private static final String ITEM = "%13s  %5s  %s%n";

  private final JsonObject sale;
  private final PrintWriter out;

  ImportReport(JsonObject sale, PrintWriter out) {
    this.sale = sale;
    this.out = out;
  }

  void printCreated(String serviceUrl) {
    printSummary();
    printWarnings();
    out.printf("%nThe sale is ready: %s/console#/sales/%s%n", serviceUrl, sale.getString("id"));
  }

  void printPreview() {
    printSummary();
    out.println();
    out.printf(ITEM, "stock", "limit", "sku and name");
    objects(sale, "items").forEach(this::printItem);
    List<JsonObject> skipped = objects(sale, "skippedRows");
    if (!skipped.isEmpty()) {
      out.println();
      skipped.forEach(
          row -> out.printf("Skipped row %d: %s%n", row.getLong("row"), row.getString("reason")));
    }
    printWarnings();
    out.printf("%nDry run: nothing was created.%n");
    if (sale.getBoolean("exists")) {
      out.println(
          "This sale exists already. An import never changes it, and is refused unless it matches.");
    }
  }

  private void printSummary() {
    JsonObject totals = sale.getJsonObject("totals");
    print("Sale", sale.getString("id") + " (" + sale.getString("state") + ")");
    print("Items", totals.getLong("items"));
    print("Units", totals.getLong("stock"));
    print("Presale opens", orElse(sale, "presaleOpensAt", ""));
    print("Opens", orElse(sale, "opensAt", "at once"));
    print("Closes", orElse(sale, "closesAt", "never"));
    Long keptSeconds = sale.getLong("deleteAfterSeconds");
    print("Deleted", keptSeconds == null ? "" : keptSeconds + " s after it closes");
    print(
        "Limit per buyer",
        orElse(sale, "limitPerBuyer", "none")
            + (sale.getBoolean("limitCountsRefunded", false) ? ", refunded units included" : ""));
    print(
        "Hold",
        sale.getLong("holdSeconds") + " s, at most " + sale.getLong("maxHoldSeconds") + " s");
    JsonObject queue = sale.getJsonObject("queue");
    if (queue != null) {
      print("Queue", "turns of " + queue.getLong("turnSeconds") + " s");
      print("Most held", orElse(queue, "maxHeld", ""));
      print("Title", orElse(queue, "title", ""));
      print("Checkout", orElse(queue, "checkoutUrl", ""));
      print("Joining closes", orElse(queue, "joinClosesAt", ""));
      print("Queue ends", orElse(queue, "endsAt", ""));
      print("Public joins", queue.getBoolean("publicJoin", false) ? "allowed" : "");
      print("Shop", orElse(queue, "shopUrl", ""));
      print("Logo", orElse(queue, "logoUrl", ""));
      print("Accent", orElse(queue, "accent", ""));
      print("Message", orElse(queue, "message", ""));
    }
    print(
        "Columns",
        sale.getJsonObject("columns", new JsonObject()).stream()
            .filter(column -> column.getValue() != null)
            .map(column -> column.getKey() + " from \"" + column.getValue() + "\"")
            .collect(joining(", ")));
    print(
        "Ignored columns",
        entries(sale, "ignoredColumns").map(String::valueOf).collect(joining(", ")));
    int skipped = objects(sale, "skippedRows").size();
    print("Skipped rows", skipped == 0 ? "" : skipped);
  }

  private void printItem(JsonObject item) {
    String uses =
        objects(item, "uses").stream()
            .map(use -> use.getLong("quantity") + " × " + use.getString("sku"))
            .collect(joining(", "));
    String name = item.getString("name");
    out.printf(
        ITEM,
        item.getLong("stock"),
        orElse(item, "limitPerBuyer", "-"),
        item.getString("sku")
            + (name == null ? "" : "  \"" + name + "\"")
            + (uses.isEmpty() ? "" : "  (uses " + uses + ")"));
  }

  private void printWarnings() {
    entries(sale, "warnings").forEach(warning -> out.printf("%nWarning: %s%n", warning));
  }

  /** Leaves out a line with nothing to say. */
  private void print(String label, Object value) {
    if (!value.equals("")) {
      out.printf("%-17s%s%n", label + ":", value);
    }
  }

  private static List<JsonObject> objects(JsonObject object, String name) {
    return entries(object, name).map(JsonObject.class::cast).toList();
  }

  private static Stream<Object> entries(JsonObject object, String name) {
    return object.getJsonArray(name, new JsonArray()).stream();
  }

  private static String orElse(JsonObject object, String name, String absent) {
    return Objects.toString(object.getValue(name), absent);
  }
}
