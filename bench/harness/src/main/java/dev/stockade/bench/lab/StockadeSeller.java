package dev.stockade.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stockade, through its public API alone. */
public record StockadeSeller(Service service) implements Seller {
  private static final String SHARED_SKU = "floor";
  private static final String SEQ = "\"seq\":";
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  @Override
  public URI purchases(Sale sale) {
    return uri(sale, "/purchases");
  }

  @Override
  public void open(Sale sale) {
    open(sale, 600);
  }

  public void open(Sale sale, int holdSeconds) {
    ObjectNode definition = Http.JSON.createObjectNode().put("holdSeconds", holdSeconds);
    ArrayNode items = definition.putArray("items");
    for (String sku : sale.skus()) {
      ObjectNode item = items.addObject();
      item.put("sku", sku).put("stock", sale.stockPerItem()).put("limitPerBuyer", 2);
      if (sale.kind() == Sale.Kind.CATALOGUE) {
        item.putArray("uses").addObject().put("sku", SHARED_SKU);
      }
    }
    switch (sale.kind()) {
      case PLAIN -> {}
      case QUEUED -> definition.put("paused", true).putObject("queue");
      case CATALOGUE -> items.addObject().put("sku", SHARED_SKU).put("stock", Sale.ENDLESS);
    }
    Http.send("PUT", uri(sale, ""), definition);
  }

  /** Opens a sale with exactly this definition. */
  public void open(Sale sale, Map<String, ?> definition) {
    Http.send("PUT", uri(sale, ""), definition);
  }

  public void resume(Sale sale) {
    Http.send("PATCH", uri(sale, ""), Map.of("paused", false));
  }

  /** Adds so many units to each of these items, in one request. */
  public void restock(Sale sale, List<String> skus, long units) {
    List<?> items = skus.stream().map(sku -> Map.of("sku", sku, "delta", units)).toList();
    Http.send("POST", uri(sale, "/stock-changes"), Map.of("items", items));
  }

  /** Returns how many purchases that cancelled. */
  public long block(Sale sale, List<String> buyers) {
    String answer =
        Http.send("POST", uri(sale, "/blocks"), Map.of("buyers", buyers, "blocked", true));
    return Unchecked.get(() -> Http.JSON.readTree(answer)).required("cancelled").asLong();
  }

  /** Returns once nobody waits any more. */
  public void endQueue(Sale sale) {
    String past = Instant.now().minusSeconds(1).toString();
    Http.send("PATCH", uri(sale, ""), Map.of("queue", Map.of("endsAt", past)));
    service
        .child()
        .runsUntil(
            "nobody waits",
            () -> Http.get(uri(sale, "")).requiredAt("/purchases/waiting").asLong() == 0);
  }

  public void awaitHeld(Sale sale, long units) {
    service.child().runsUntil(units + " units are held", () -> count(sale, "held") == units);
  }

  /** Returns once the purchase with this receipt is held. It reads nothing else of the sale. */
  public void awaitTurn(Sale sale, JsonNode receipt) {
    URI purchase = uri(sale, "/purchases/" + receipt.required("id").asText());
    service
        .child()
        .runsUntil(
            "a turn has begun",
            () -> Http.get(purchase).required("status").asText().equals("held"));
  }

  @Override
  public long taken(Sale sale) {
    return count(sale, "held", "sold", "wanted");
  }

  /** Adds up these counts of the items that buyers ask for. */
  public long count(Sale sale, String... counts) {
    return Http.get(uri(sale, ""))
        .required("items")
        .valueStream()
        .filter(item -> !item.required("sku").asText().equals(SHARED_SKU))
        .mapToLong(item -> List.of(counts).stream().mapToLong(n -> item.path(n).asLong()).sum())
        .sum();
  }

  public void audit(Sale sale) {
    JsonNode audit = Http.get(uri(sale, "/audit"));
    if (!audit.required("consistent").asBoolean()) {
      throw new IllegalStateException("The audit found " + audit);
    }
  }

  /**
   * Reads the whole feed, page by page, and returns the number of events. It only looks for each
   * page's last number: parsing the page would take as long as serving it.
   */
  public long readFeed(Sale sale) {
    long read = 0;
    while (true) {
      String page = Http.getText(uri(sale, "/events?after=" + read));
      Matcher number = NUMBER.matcher(page);
      int last = page.lastIndexOf(SEQ);
      if (last < 0 || !number.find(last)) {
        return read;
      }
      read = Long.parseLong(number.group());
    }
  }

  /** Exports every purchase, and returns the number of lines. */
  public long export(Sale sale) {
    return Http.countCsvLines(purchases(sale));
  }

  /** Follows a listing that has a query until it shows a purchase, and tells whether it did. */
  public boolean finds(String listing) {
    JsonNode page = Http.get(service.uri(listing));
    while (page.required("purchases").isEmpty() && !page.required("next").isNull()) {
      page = Http.get(service.uri(listing + "&cursor=" + page.required("next").asText()));
    }
    return !page.required("purchases").isEmpty();
  }

  private URI uri(Sale sale, String rest) {
    return service.uri(sale.path() + rest);
  }
}
