package dev.stockade.client;

/** The whole cart that a purchase is to have from now on. */
public final class CartChange extends KeyedRequest<CartChange> {
  public CartChange item(String sku, int quantity) {
    Json.addToLastCart(json, sku, quantity);
    return this;
  }

  /** As {@link Cart#orElse}, for a purchase that waits. It loses the alternatives that it had. */
  public CartChange orElse() {
    json.withArray("alternatives").addArray();
    return this;
  }

  @Override
  CartChange self() {
    return this;
  }
}
