package dev.stockade.client;

/** A new sale's items and rules. Only an item is required. */
public final class SaleDefinition extends SaleRules<SaleDefinition> {
  public SaleDefinition item(String sku, long stock) {
    Json.addItem(json, sku).put("stock", stock);
    return this;
  }

  public SaleDefinition item(String sku, long stock, int limitPerBuyer) {
    Json.addItem(json, sku).put("stock", stock).put("limitPerBuyer", limitPerBuyer);
    return this;
  }

  /** Each unit of the item that was added last also takes this many of another. */
  public SaleDefinition uses(String sku, int quantity) {
    Json.addUse(json, sku, quantity);
    return this;
  }

  /** What buyers and staff see in place of the SKU of the item that was added last. */
  public SaleDefinition itemName(String name) {
    Json.lastItem(json).put("name", name);
    return this;
  }

  /** Nobody gets the item that was added last, until a {@link SaleChange} resumes it. */
  public SaleDefinition itemPaused() {
    Json.lastItem(json).put("paused", true);
    return this;
  }

  /** The item that was added last exists only to be used by others. */
  public SaleDefinition capacityOnly() {
    Json.lastItem(json).put("capacityOnly", true);
    return this;
  }

  /** Whether refunded units still count towards limits. It cannot be changed later. */
  public SaleDefinition limitCountsRefunded(boolean counts) {
    json.put("limitCountsRefunded", counts);
    return this;
  }

  @Override
  SaleDefinition self() {
    return this;
  }
}
