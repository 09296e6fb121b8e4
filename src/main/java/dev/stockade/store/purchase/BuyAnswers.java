package dev.stockade.store.purchase;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Odds;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Status;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.StoredRecord;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the reply of purchase/buy.lua. One answer in it can be for several requests in a row. */
final class BuyAnswers implements Protocol.Answers<Command.Buy, Receipt> {
  /** An answer, for each of the requests that it is for. */
  private interface Shared {
    /** So many of those requests come {@code before} this one, and so many {@code after} it. */
    Outcome<Receipt> to(Command.Buy buy, int before, int after);
  }

  private final Response reply;
  private final Setup setup;
  private final Instant now;
  private final @Nullable Instant expiresAt;
  private int at = 3;
  private @Nullable Shared answer;
  private int count;
  private int answered;

  BuyAnswers(Response reply, Setup setup) {
    this.reply = reply;
    this.setup = setup;
    now = Refusals.time(reply.get(1));
    long holdSeconds = setup.rules().holdSeconds();
    expiresAt = holdSeconds == 0 ? null : now.plusSeconds(holdSeconds);
  }

  @Override
  public @Nullable Outcome<Receipt> next(Command.Buy buy) {
    if (answer == null || answered == count) {
      if (at == reply.size()) {
        return null;
      }
      count = reply.get(at++).toInteger();
      answer = read(reply.get(at++), buy);
      answered = 0;
    }
    answered++;
    return answer.to(buy, answered - 1, count - answered);
  }

  private Shared read(Response list, Command.Buy first) {
    return switch (Found.wordOf(list)) {
      case "sold" -> sold(list, first);
      case "joined" -> joined(list);
      case "known" -> (buy, before, after) -> repeated(buy, list);
      default -> {
        Outcome<Receipt> refused =
            Outcome.refused(
                Refusals.read(list, setup.catalogue(), cartsOf(first), first.terms().identities()));
        yield (buy, before, after) -> refused;
      }
    };
  }

  private Shared joined(Response list) {
    Place first = Found.place(list, 1, setup, now);
    Long ahead = first.ahead();
    return (buy, before, after) -> {
      Place place =
          ahead == null
              ? first
              : Place.of(ahead + before, first.left(), first.soldOut(), setup.rules(), now);
      return Outcome.done(
          new Receipt(
              made(buy, Status.WAITING, buy.cart(), buy.terms().odds()),
              buy.token(),
              List.of(),
              true,
              place));
    };
  }

  private Shared sold(Response list, Command.Buy first) {
    int choice = list.get(1).toInteger();
    Cart cart = cartsOf(first).get(choice);
    Remaining remaining = new Remaining(cart, setup.catalogue(), list, 2);
    Status status = expiresAt != null ? Status.HELD : Status.CONFIRMED;
    boolean hasQueue = setup.rules().hasQueue();
    return (buy, before, after) -> {
      Odds odds = buy.terms().odds();
      Purchase purchase =
          made(
              buy,
              status,
              cart,
              odds.alternatives().isEmpty() ? odds : new Odds(odds.weight(), List.of(), choice));
      return Outcome.done(
          new Receipt(purchase, buy.token(), remaining.before(after), hasQueue, null));
    };
  }

  // Everything else about a new purchase is known here, so Redis is spared sending it back.
  private Purchase made(Command.Buy buy, Status status, Cart cart, Odds odds) {
    return new Purchase(
        buy.id(),
        buy.sale(),
        status,
        buy.buyer(),
        buy.reference(),
        null,
        cart,
        Cart.EMPTY,
        Cart.EMPTY,
        now,
        now,
        status == Status.HELD ? expiresAt : null,
        status == Status.CONFIRMED ? now : null,
        status == Status.WAITING ? null : now,
        odds,
        null,
        false);
  }

  private Outcome<Receipt> repeated(Command.Buy buy, Response answer) {
    Found found = Found.read(buy.id(), answer, setup, now);
    StoredRecord record = found.record();
    // The same token means that an attempt of this very request made it.
    boolean isOwn = record.token().equals(buy.token());
    if (!isOwn && !buy.terms().isPublic() && !asksTheSame(buy, record)) {
      return Outcome.refused(Refusal.KEY_REUSED);
    }
    Purchase purchase = found.purchase();
    if (!purchase.status().isAlive()) {
      return Outcome.refused(Refusal.because(purchase));
    }
    boolean isAsBought = isOwn && record.place() == null && cartsOf(buy).contains(purchase.cart());
    return Outcome.done(
        found.receipt(
            setup,
            isAsBought
                ? new Remaining(purchase.cart(), setup.catalogue(), answer, Found.AFTER_RECORD)
                    .before(0)
                : List.of()));
  }

  private boolean asksTheSame(Command.Buy buy, StoredRecord record) {
    StoredRecord.Owners owners = record.owners();
    return sorted(record.firstCarts(setup.catalogue())).equals(sorted(cartsOf(buy)))
        && record.weight() == buy.terms().odds().weight()
        && (record.isErased()
            || Set.copyOf(owners.identities().subList(0, owners.sentAtFirst()))
                .equals(Set.copyOf(buy.terms().identities())));
  }

  private static List<Cart> cartsOf(Command.Buy buy) {
    return buy.cart().withAlternatives(buy.terms().odds().alternatives());
  }

  private static List<Cart> sorted(List<Cart> carts) {
    return carts.stream().map(Cart::sorted).toList();
  }
}
