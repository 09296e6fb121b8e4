package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/** The actions on one purchase. Nothing happens until a {@link Call} is sent. */
@CheckReturnValue
public final class PurchaseClient {
  private final Transport transport;
  private final String path;
  private final ObjectNode authority;

  PurchaseClient(Transport transport, String path, ObjectNode authority) {
    this.transport = transport;
    this.path = path;
    this.authority = authority;
  }

  public Call<Purchase> confirm() {
    return call(action("confirm", Json.object()));
  }

  /** Confirms. A second payment, with another reference, is refused as purchase-confirmed. */
  public Call<Purchase> confirm(String paymentReference) {
    return call(action("confirm", payment(paymentReference)));
  }

  /** Confirms a payment that may be late: an expired purchase takes its units again if it can. */
  public Call<Purchase> confirmOrReacquire(String paymentReference) {
    return call(action("confirm", payment(paymentReference).put("reacquire", true)));
  }

  public Call<Purchase> cancel() {
    return call(action("cancel", Json.object()));
  }

  public Call<Purchase> cancel(String reason) {
    return call(action("cancel", Json.object().put("reason", reason)));
  }

  /** Moves the deadline to this long from now, within the sale's longest hold. */
  public Call<Purchase> extend(Duration fromNow) {
    return call(action("extend", Json.object().put("seconds", Json.wholeSeconds(fromNow))));
  }

  public Call<Purchase> refund(Refund refund) {
    return call(action("refund", refund.json).keyed(refund.idempotencyKey));
  }

  private static ObjectNode payment(String reference) {
    return Json.object().put("paymentReference", reference);
  }

  private Request action(String name, ObjectNode fields) {
    return Request.write("POST", path + "/" + name, authority.deepCopy().setAll(fields));
  }

  private Call<Purchase> call(Request request) {
    return new Call<>(transport, request, json -> Json.read(json, Purchase.class));
  }
}
