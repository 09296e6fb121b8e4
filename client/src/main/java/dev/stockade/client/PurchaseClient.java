package dev.stockade.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;

/** The actions on one purchase. Nothing happens until a {@link Call} is sent. */
@CheckReturnValue
public final class PurchaseClient {
  private final Transport transport;
  private final PurchaseRoutes routes;
  private final ObjectNode authority;

  PurchaseClient(Transport transport, PurchaseRoutes routes, ObjectNode authority) {
    this.transport = transport;
    this.routes = routes;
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

  /** Gives a hold back, or leaves the queue. */
  public Call<Purchase> cancel() {
    return call(action("cancel", Json.object()));
  }

  public Call<Purchase> cancel(String reason) {
    return call(action("cancel", Json.object().put("reason", reason)));
  }

  /** Moves the deadline to this long from now, within the sale's longest hold. */
  public Call<Purchase> extend(Duration fromNow) {
    ObjectNode fields = Json.object().put("seconds", Json.wholeSeconds(fromNow));
    return call(action("extend", fields).keyed(null));
  }

  /** Gives a held or waiting purchase another cart. A refusal leaves the old one. */
  public Call<Purchase> change(CartChange change) {
    return call(action("change", change.json).keyed(change.idempotencyKey));
  }

  public Call<Purchase> refund(Refund refund) {
    return call(action("refund", refund.json).keyed(refund.idempotencyKey));
  }

  /**
   * Asks as often as the service advises, and through outages, until the purchase no longer waits
   * or the time is up. The outcome is that of the last reading, so look at its status.
   */
  public Outcome<Purchase> awaitTurn(Duration longest) throws InterruptedException {
    long deadline = System.nanoTime() + NANOSECONDS.convert(longest);
    while (true) {
      Request request = routes.read();
      Outcome<Purchase> reading =
          new Call<>(transport, () -> request, PurchaseClient::read, Duration.ZERO).send();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      long left = deadline - System.nanoTime();
      OptionalInt seconds = secondsUntilNext(reading);
      if (seconds.isEmpty() || left <= 0) {
        return reading;
      }
      // Jitter keeps a crowd that joined together from asking together.
      double share = ThreadLocalRandom.current().nextDouble(0.8, 1);
      NANOSECONDS.sleep(Math.min(left, (long) (share * SECONDS.toNanos(seconds.getAsInt()))));
    }
  }

  private static OptionalInt secondsUntilNext(Outcome<Purchase> reading) {
    if (reading instanceof Outcome.Ok<Purchase> ok) {
      Purchase.Place place = ok.value().place();
      return place == null ? OptionalInt.empty() : OptionalInt.of(place.pollSeconds());
    }
    return reading instanceof Outcome.Refused ? OptionalInt.empty() : OptionalInt.of(1);
  }

  private static Purchase read(JsonNode json) {
    return Json.read(json, Purchase.class);
  }

  private static ObjectNode payment(String reference) {
    return Json.object().put("paymentReference", reference);
  }

  private Request action(String name, ObjectNode fields) {
    return routes.action(name, authority.deepCopy().setAll(fields));
  }

  private Call<Purchase> call(Request request) {
    return new Call<>(transport, request, PurchaseClient::read);
  }
}
