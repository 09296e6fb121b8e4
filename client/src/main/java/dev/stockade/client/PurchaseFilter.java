package dev.stockade.client;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Which purchases to list: those that match everything it names. */
public final class PurchaseFilter {
  private final Map<String, String> parameters = new LinkedHashMap<>();

  public PurchaseFilter status(Purchase.Status status) {
    return with("status", status.name().toLowerCase(Locale.ROOT));
  }

  public PurchaseFilter buyer(String buyer) {
    return with("buyer", buyer);
  }

  public PurchaseFilter reference(String reference) {
    return with("reference", reference);
  }

  public PurchaseFilter paymentReference(String paymentReference) {
    return with("paymentReference", paymentReference);
  }

  /** Those whose cart has this item, or an item that uses it. */
  public PurchaseFilter sku(String sku) {
    return with("sku", sku);
  }

  /** A whole id, buyer, reference, payment reference or identity, in any letter case. */
  public PurchaseFilter matching(String text) {
    return with("q", text);
  }

  Request applyTo(Request request) {
    Request filtered = request;
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      filtered = filtered.query(parameter.getKey(), parameter.getValue());
    }
    return filtered;
  }

  private PurchaseFilter with(String name, String value) {
    parameters.put(name, value);
    return this;
  }
}
