package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change of a sale's rules. What it does not name stays. */
public final class SaleChange extends SaleRules<SaleChange> {
  @Nullable String idempotencyKey;
  private final Map<String, ObjectNode> lines = new HashMap<>();

  /** Sets one item's limit per buyer, or clears it with null. */
  public SaleChange itemLimit(String sku, @Nullable Integer units) {
    line(sku).put("limitPerBuyer", units);
    return this;
  }

  /** Sets one item's name, or clears it with null. */
  public SaleChange itemName(String sku, @Nullable String name) {
    line(sku).put("name", name);
    return this;
  }

  /** Nobody gets a paused item, or one that uses it. Those who wait for it keep their places. */
  public SaleChange itemPaused(String sku, boolean paused) {
    line(sku).put("paused", paused);
    return this;
  }

  /** Whether the item exists only to be used by others. */
  public SaleChange capacityOnly(String sku, boolean capacityOnly) {
    line(sku).put("capacityOnly", capacityOnly);
    return this;
  }

  /** As {@link KeyedRequest#idempotencyKey}. */
  public SaleChange idempotencyKey(String key) {
    idempotencyKey = key;
    return this;
  }

  @Override
  SaleChange self() {
    return this;
  }

  // The service takes one line for each item.
  private ObjectNode line(String sku) {
    return lines.computeIfAbsent(sku, first -> Json.addItem(json, sku));
  }
}
