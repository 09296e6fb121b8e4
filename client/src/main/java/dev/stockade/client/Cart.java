package dev.stockade.client;

/** What a buyer wants: all of it, or nothing. */
public final class Cart extends KeyedRequest<Cart> {
  public Cart item(String sku, int quantity) {
    Json.addToLastCart(json, sku, quantity);
    return this;
  }

  /**
   * For a join: the items that follow are a further cart, which the buyer takes if no earlier one
   * fits. There can be three.
   */
  public Cart orElse() {
    json.withArray("alternatives").addArray();
    return this;
  }

  /** For a join: how many lots the buyer gets in the draw, from 1 to 20. */
  public Cart weight(int lots) {
    json.put("weight", lots);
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
