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
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.StoredRecord;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the reply of purchase/buy.lua, one answer after the other. */
final class BuyAnswers implements Protocol.Answers<Command.Buy, Receipt> {
  private static final int JOINED = -1;

  private final Response reply;
  private final Setup setup;
  private final Instant now;
  private final @Nullable Instant expiresAt;
  private final Map<Integer, Outcome<Receipt>> refusals = new HashMap<>();
  private final Map<Cart, List<String>> takenBy = new HashMap<>();
  private int at = 3;

  BuyAnswers(Response reply, Setup setup) {
    this.reply = reply;
    this.setup = setup;
    now = Refusals.time(reply.get(1));
    long holdSeconds = setup.rules().holdSeconds();
    expiresAt = holdSeconds == 0 ? null : now.plusSeconds(holdSeconds);
  }

  @Override
  public @Nullable Outcome<Receipt> next(Command.Buy buy) {
    if (at == reply.size()) {
      return null;
    }
    Response answer = reply.get(at++);
    if (answer.type() != ResponseType.NUMBER) {
      return Found.wordOf(answer).equals("known") ? repeated(buy, answer) : refusalAt(at - 1, buy);
    }
    int number = answer.toInteger();
    return number < JOINED
        ? refusalAt(-number, buy)
        : Outcome.done(number == JOINED ? joined(buy) : sold(buy, number));
  }

  private Receipt joined(Command.Buy buy) {
    Place place = Found.place(reply, at, setup, now);
    at += 3;
    return new Receipt(
        made(buy, Status.WAITING, buy.cart(), buy.terms().odds()),
        buy.token(),
        List.of(),
        true,
        place);
  }

  private Receipt sold(Command.Buy buy, int choice) {
    Odds odds = buy.terms().odds();
    Cart cart = choice == 0 ? buy.cart() : odds.alternatives().get(choice - 1);
    List<Long> remaining = remaining(cart, reply, at);
    at += takenBy(cart).size();
    Purchase purchase =
        made(
            buy,
            expiresAt != null ? Status.HELD : Status.CONFIRMED,
            cart,
            odds.alternatives().isEmpty() ? odds : new Odds(odds.weight(), List.of(), choice));
    return new Receipt(purchase, buy.token(), remaining, setup.rules().hasQueue(), null);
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

  /**
   * What a buyer could still get of each line, from what is available of each item that the cart
   * takes.
   */
  private List<Long> remaining(Cart cart, Response available, int first) {
    List<String> taken = takenBy(cart);
    List<Long> remaining = new ArrayList<>(cart.lines().size());
    for (Cart.Line line : cart.lines()) {
      long most = available.get(first + remaining.size()).toLong();
      for (Cart.Line use : setup.catalogue().get(line.sku()).uses().lines()) {
        most =
            Math.min(
                most, available.get(first + taken.indexOf(use.sku())).toLong() / use.quantity());
      }
      remaining.add(most);
    }
    return remaining;
  }

  private List<String> takenBy(Cart cart) {
    return takenBy.computeIfAbsent(
        cart, first -> List.copyOf(CartCodec.takenBy(cart, setup.catalogue()).keySet()));
  }

  private Outcome<Receipt> refusalAt(int index, Command.Buy buy) {
    return refusals.computeIfAbsent(
        index,
        first ->
            Outcome.refused(
                Refusals.read(
                    reply.get(index), setup.catalogue(), cartsOf(buy), buy.terms().identities())));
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
            isAsBought ? remaining(purchase.cart(), answer, Found.AFTER_RECORD) : List.of()));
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
