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

  @Override
  SaleDefinition self() {
    return this;
  }
}
