package dev.stockade.client;

/** Units added to or taken from a sale: all of them, or none. */
public final class StockChange extends KeyedRequest<StockChange> {
  /** Changes the stock of an item that the sale has. */
  public StockChange item(String sku, long delta) {
    Json.addItem(json, sku).put("delta", delta);
    return this;
  }

  /** Adds stock, and the item too if the sale lacks it. */
  public StockChange newItem(String sku, long stock) {
    Json.addItem(json, sku).put("delta", stock).put("create", true);
    return this;
  }

  public StockChange newItem(String sku, long stock, int limitPerBuyer) {
    Json.addItem(json, sku)
        .put("delta", stock)
        .put("create", true)
        .put("limitPerBuyer", limitPerBuyer);
    return this;
  }

  /** Adds an item, and is refused as item-exists if the sale has it. */
  public StockChange createItem(String sku, long stock) {
    Json.addItem(json, sku).put("delta", stock).put("createOnly", true);
    return this;
  }

  public StockChange createItem(String sku, long stock, int limitPerBuyer) {
    Json.addItem(json, sku)
        .put("delta", stock)
        .put("createOnly", true)
        .put("limitPerBuyer", limitPerBuyer);
    return this;
  }

  /** Each unit of the new item that was added last also takes this many of another. */
  public StockChange uses(String sku, int quantity) {
    Json.addUse(json, sku, quantity);
    return this;
  }

  /** What buyers and staff see in place of the SKU of the new item that was added last. */
  public StockChange itemName(String name) {
    Json.lastItem(json).put("name", name);
    return this;
  }

  /** Nobody gets the new item that was added last, until a {@link SaleChange} resumes it. */
  public StockChange itemPaused() {
    Json.lastItem(json).put("paused", true);
    return this;
  }

  /** The new item that was added last exists only to be used by others. */
  public StockChange capacityOnly() {
    Json.lastItem(json).put("capacityOnly", true);
    return this;
  }

  public StockChange reason(String reason) {
    json.put("reason", reason);
    return this;
  }

  @Override
  StockChange self() {
    return this;
  }
}
