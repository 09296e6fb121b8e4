package dev.stockade.client;

/** What a buyer wants: all of it, or nothing. */
public final class Cart extends KeyedRequest<Cart> {
  public Cart item(String sku, int quantity) {
    Json.addItem(json, sku).put("quantity", quantity);
    return this;
  }

  /** Required where a limit applies, and to join a queue. */
  public Cart buyer(String buyer) {
    json.put("buyer", buyer);
    return this;
  }

  /** The shop's own text, kept with the purchase. */
  public Cart reference(String reference) {
    json.put("reference", reference);
    return this;
  }

  /** Adds a text, such as {@code card:fp_8d2}, to which limits apply as they do to the buyer. */
  public Cart identity(String identity) {
    json.withArray("identities").add(identity);
    return this;
  }

  /** Lets it be served during the presale. Who may have that is for the shop to decide. */
  public Cart presale() {
    json.put("presale", true);
    return this;
  }

  @Override
  Cart self() {
    return this;
  }
}
