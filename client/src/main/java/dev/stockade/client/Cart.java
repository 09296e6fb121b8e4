package dev.stockade.client;

/** What a buyer wants: all of it, or nothing. */
public final class Cart extends KeyedRequest<Cart> {
  public Cart item(String sku, int quantity) {
    Json.addItem(json, sku).put("quantity", quantity);
    return this;
  }

  /** Required where a limit applies. */
  public Cart buyer(String buyer) {
    json.put("buyer", buyer);
    return this;
  }

  /** The shop's own text, kept with the purchase. */
  public Cart reference(String reference) {
    json.put("reference", reference);
    return this;
  }

  @Override
  Cart self() {
    return this;
  }
}
