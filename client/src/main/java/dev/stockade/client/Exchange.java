package dev.stockade.client;

/** The whole cart that a confirmed purchase is to have in place of its present one. */
public final class Exchange extends KeyedRequest<Exchange> {
  public Exchange item(String sku, int quantity) {
    Json.addItem(json, sku).put("quantity", quantity);
    return this;
  }

  public Exchange reason(String reason) {
    json.put("reason", reason);
    return this;
  }

  @Override
  Exchange self() {
    return this;
  }
}
