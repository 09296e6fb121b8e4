package dev.stockade.example;

import static java.util.Objects.requireNonNull;

import dev.stockade.client.Event;
import dev.stockade.client.InvalidWebhookException;
import dev.stockade.client.Outcome;
import dev.stockade.client.Purchase;
import dev.stockade.client.PurchaseClient;
import dev.stockade.client.Sale;
import dev.stockade.client.SaleClient;
import dev.stockade.client.Webhook;
import dev.stockade.client.WebhookVerifier;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Everything that the backend says to Stockade. Only buyers who got a turn come here. */
final class Shop {
  private static final Duration TIME_TO_PAY = Duration.ofMinutes(5);
  private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");

  private final SaleClient sale;
  private final Accounts accounts;
  private final WebhookVerifier verifier;
  // A real shop keeps this in its database.
  private final Set<String> handledWebhooks = ConcurrentHashMap.newKeySet();

  Shop(SaleClient sale, Accounts accounts, WebhookVerifier verifier) {
    this.sale = sale;
    this.accounts = accounts;
    this.verifier = verifier;
  }

  /** The waiting page sends the buyer here. A turn is short, so make time to pay. */
  Reply checkout(Visit visit) {
    return withOwnPurchase(
        visit,
        client -> {
          Purchase purchase = standing(client.extend(TIME_TO_PAY).send());
          if (purchase.status() != Purchase.Status.HELD) {
            return Pages.outcome(purchase);
          }
          String[] skus = purchase.items().stream().map(Purchase.Line::sku).toArray(String[]::new);
          Sale items = sale.get(skus).send().orElseThrow();
          return Pages.checkout(purchase, items, "pay-" + UUID.randomUUID());
        });
  }

  /**
   * Pretends that the payment provider has reported a success. This is right however late, however
   * often and in whatever order payments come. A failed payment needs nothing.
   */
  Reply paid(Visit visit) {
    String payment = visit.field("payment");
    if (!ID.matcher(payment).matches()) {
      return Pages.notFound();
    }
    return withOwnPurchase(
        visit,
        client -> {
          Outcome<Purchase> outcome = client.confirmOrReacquire(payment).send();
          if (outcome instanceof Outcome.Refused) {
            outcome = client.cancel("could not be confirmed").send();
          }
          Purchase settled = standing(outcome);
          return settled.mustGiveBack(payment) ? Pages.paymentGivenBack() : Pages.outcome(settled);
        });
  }

  /** Passes the units to the next in the queue at once. */
  Reply giveUp(Visit visit) {
    return withOwnPurchase(
        visit, client -> Pages.outcome(standing(client.cancel("gave up").send())));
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
    // An erased purchase no longer names anybody to mail or ship to.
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

  /**
   * An id in a URL proves nothing, so the lookup finds the purchase only if it is this buyer's. The
   * token that it answers stays on the server.
   */
  private Reply withOwnPurchase(Visit visit, Function<PurchaseClient, Reply> action) {
    String id = visit.field("purchase");
    if (!ID.matcher(id).matches()) {
      return Pages.notFound();
    }
    Optional<String> buyer = accounts.buyerOf(visit);
    if (buyer.isEmpty()) {
      // The storefront signs them in, and sends them back to the checkout.
      return Reply.redirect("/?purchase=" + id);
    }
    Outcome<Purchase> found = sale.lookupById(buyer.get(), id).send();
    if (found instanceof Outcome.Refused) {
      return Pages.notYours(id);
    }
    return action.apply(sale.purchase(id, requireNonNull(found.orElseThrow().token())));
  }

  /** The purchase as it now stands. A refusal that is due to its status shows it too. */
  private static Purchase standing(Outcome<Purchase> outcome) {
    return outcome instanceof Outcome.Refused<Purchase> refused
        ? refused.problem().purchase().orElseGet(outcome::orElseThrow)
        : outcome.orElseThrow();
  }
}
