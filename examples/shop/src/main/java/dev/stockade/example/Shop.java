package dev.stockade.example;

import static java.util.Objects.requireNonNull;

import dev.stockade.client.Cart;
import dev.stockade.client.Event;
import dev.stockade.client.InvalidWebhookException;
import dev.stockade.client.Outcome;
import dev.stockade.client.Problem;
import dev.stockade.client.Purchase;
import dev.stockade.client.PurchaseClient;
import dev.stockade.client.SaleClient;
import dev.stockade.client.Webhook;
import dev.stockade.client.WebhookVerifier;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Everything that the shop says to Stockade. A real shop keeps these maps in its database. */
final class Shop {
  private static final Duration TIME_TO_PAY = Duration.ofMinutes(5);
  private static final Set<String> OVER =
      Set.of(Problem.PURCHASE_CANCELLED, Problem.PURCHASE_EXPIRED);

  private final SaleClient sale;
  private final URI stockadeUrl;
  private final WebhookVerifier verifier;
  private final Map<String, String> orderKeyByBuyer = new ConcurrentHashMap<>();
  private final Map<String, Order> orderByPurchaseId = new ConcurrentHashMap<>();
  private final Set<String> handledWebhooks = ConcurrentHashMap.newKeySet();

  /** The token stays on the server. */
  private record Order(String buyer, String token) {}

  Shop(SaleClient sale, URI stockadeUrl, WebhookVerifier verifier) {
    this.sale = sale;
    this.stockadeUrl = stockadeUrl;
    this.verifier = verifier;
  }

  /** Takes a place in the queue, and hands the buyer over to the waiting page. */
  Reply join(Visit visit) {
    String buyer = visit.buyer();
    // With the same key, a second click finds the first one's place.
    String key = orderKeyByBuyer.computeIfAbsent(buyer, first -> UUID.randomUUID().toString());
    Outcome<Purchase> joined =
        sale.join(new Cart().item("shoe", 1).buyer(buyer).idempotencyKey(key)).send();
    if (joined instanceof Outcome.Refused<Purchase> refused) {
      orderKeyByBuyer.remove(buyer, key);
      // The key led to an earlier place, which the buyer gave up or whose turn they missed.
      return OVER.contains(refused.problem().code()) ? join(visit) : Pages.sorry(refused.problem());
    }
    Purchase purchase = joined.orElseThrow();
    orderByPurchaseId.put(purchase.id(), new Order(buyer, requireNonNull(purchase.token())));
    return Reply.redirect(stockadeUrl.resolve(requireNonNull(purchase.waitUrl())).toString());
  }

  /** The waiting page sends the buyer here. A turn is short, so make time to pay. */
  Reply checkout(Visit visit) {
    Outcome<Purchase> extended = purchaseOf(visit).extend(TIME_TO_PAY).send();
    if (extended instanceof Outcome.Refused<Purchase> refused) {
      boolean isPaid = refused.problem().code().equals(Problem.PURCHASE_CONFIRMED);
      return isPaid ? Pages.thanks() : Pages.sorry(refused.problem());
    }
    return Pages.checkout(extended.orElseThrow().id(), "pay-" + UUID.randomUUID());
  }

  /**
   * Pretends that the payment provider has reported a success. This is right however late, however
   * often and in whatever order payments come. A failed payment needs nothing.
   */
  Reply paid(Visit visit) {
    PurchaseClient purchase = purchaseOf(visit);
    String payment = visit.field("payment");
    Outcome<Purchase> outcome = purchase.confirmOrReacquire(payment).send();
    if (outcome instanceof Outcome.Refused) {
      outcome = purchase.cancel("could not be confirmed").send();
    }
    Purchase settled =
        outcome instanceof Outcome.Refused<Purchase> refused
            ? refused.problem().purchase().orElseThrow()
            : outcome.orElseThrow();
    return settled.mustGiveBack(payment) ? Pages.paymentGivenBack() : Pages.thanks();
  }

  /** Passes the units to the next in the queue at once. */
  Reply giveUp(Visit visit) {
    Outcome<Purchase> cancelled = purchaseOf(visit).cancel("gave up").send();
    if (cancelled instanceof Outcome.Refused<Purchase> refused) {
      return Pages.sorry(refused.problem());
    }
    return Reply.redirect("/");
  }

  /**
   * Mails those whose turn has come, and ships what is paid for: once, though events may repeat.
   */
  Reply webhook(Visit visit) {
    Webhook webhook;
    try {
      webhook = verifier.verify(visit::header, visit.body());
    } catch (InvalidWebhookException e) {
      return Reply.status(401);
    }
    Event event = webhook.event();
    if (event.purchase() != null
        && !event.purchase().erased()
        && handledWebhooks.add(webhook.id())) {
      if (event.type().equals("purchase-confirmed")) {
        System.out.println("Shipping to " + event.purchase().buyer());
      } else if (event.turn()) {
        System.out.println("Mailing " + event.purchase().buyer() + ": it's your turn");
      }
    }
    return Reply.status(204);
  }

  /** An id in a URL proves nothing, so the purchase must be this buyer's. */
  private PurchaseClient purchaseOf(Visit visit) {
    String id = visit.field("purchase");
    Order order = orderByPurchaseId.get(id);
    if (order == null || !order.buyer().equals(visit.buyer())) {
      throw new Visit.Refused("You have no such order.");
    }
    return sale.purchase(id, order.token());
  }
}
