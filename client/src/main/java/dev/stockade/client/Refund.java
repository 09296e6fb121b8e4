package dev.stockade.client;

/** A refund of the items named, or, with none named, of all that is left. */
public final class Refund extends KeyedRequest<Refund> {
  private Refund(boolean restock) {
    json.put("restock", restock);
  }

  /** The units go back on sale. */
  public static Refund restocking() {
    return new Refund(true);
  }

  /** The units leave the stock. */
  public static Refund withoutRestocking() {
    return new Refund(false);
  }

  public Refund item(String sku, int quantity) {
    Json.addItem(json, sku).put("quantity", quantity);
    return this;
  }

  /** It is refused as refund-outdated unless just so many units, of all lines, are refunded. */
  public Refund refundedBefore(long units) {
    json.put("refundedBefore", units);
    return this;
  }

  public Refund reason(String reason) {
    json.put("reason", reason);
    return this;
  }

  @Override
  Refund self() {
    return this;
  }
}
