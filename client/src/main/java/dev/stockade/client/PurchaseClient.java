package dev.stockade.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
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
    return confirm(paymentReference, List.of());
  }

  /** Also adds identities, such as the card. If one is refused, nothing changes. */
  public Call<Purchase> confirm(String paymentReference, List<String> identities) {
    return call(action("confirm", payment(paymentReference, identities)));
  }

  /** Confirms a payment that may be late: an expired purchase takes its units again if it can. */
  public Call<Purchase> confirmOrReacquire(String paymentReference) {
    return confirmOrReacquire(paymentReference, List.of());
  }

  public Call<Purchase> confirmOrReacquire(String paymentReference, List<String> identities) {
    return call(action("confirm", payment(paymentReference, identities).put("reacquire", true)));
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
    return extend(fromNow, List.of());
  }

  /**
   * Also adds identities, so that a card can be checked against the limits before it is charged.
   */
  public Call<Purchase> extend(Duration fromNow, List<String> identities) {
    ObjectNode fields = adding(identities).put("seconds", Json.wholeSeconds(fromNow));
    return call(action("extend", fields).keyed(null));
  }

  /** Gives a held or waiting purchase another cart. A refusal leaves the old one. */
  public Call<Purchase> change(CartChange change) {
    return call(action("change", change.json).keyed(change.idempotencyKey));
  }

  /** Gives a confirmed purchase another cart. A refusal leaves the old one. */
  public Call<Purchase> exchange(Exchange exchange) {
    return call(action("exchange", exchange.json).keyed(exchange.idempotencyKey));
  }

  public Call<Purchase> refund(Refund refund) {
    return call(action("refund", refund.json).keyed(refund.idempotencyKey));
  }

  /** Erases its personal text for good. It needs an admin key, and must not be waiting or held. */
  public Call<Purchase> erase() {
    return call(routes.action("erase", Json.object().put("force", true)));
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

  private static ObjectNode payment(String reference, List<String> identities) {
    return adding(identities).put("paymentReference", reference);
  }

  private static ObjectNode adding(List<String> identities) {
    ObjectNode fields = Json.object();
    identities.forEach(identity -> fields.withArray("identities").add(identity));
    return fields;
  }

  private Request action(String name, ObjectNode fields) {
    return routes.action(name, authority.deepCopy().setAll(fields));
  }

  private Call<Purchase> call(Request request) {
    return new Call<>(transport, request, PurchaseClient::read);
  }
}
