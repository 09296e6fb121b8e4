package dev.stockade.client;

/** The whole cart that a purchase is to have from now on. */
public final class CartChange extends KeyedRequest<CartChange> {
  public CartChange item(String sku, int quantity) {
    Json.addItem(json, sku).put("quantity", quantity);
    return this;
  }

  @Override
  CartChange self() {
    return this;
  }
}
