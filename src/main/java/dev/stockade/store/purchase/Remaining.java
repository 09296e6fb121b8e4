package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a buyer could still get of each line of a cart, allowing for the items that it uses. */
final class Remaining {
  /** What is available of one item that the cart takes, and how much of it the cart takes. */
  private record Stock(long available, long taken) {}

  private final Cart cart;
  private final Catalogue catalogue;
  private final Map<String, Stock> bySku = new HashMap<>();

  /** From an index on, a script's list has what is available of each item that the cart takes. */
  Remaining(Cart cart, Catalogue catalogue, Response list, int first) {
    this.cart = cart;
    this.catalogue = catalogue;
    CartCodec.takenBy(cart, catalogue)
        .forEach(
            (sku, taken) ->
                bySku.put(sku, new Stock(list.get(first + bySku.size()).toLong(), taken)));
  }

  /** As it was before the last so many equal carts were taken. */
  List<Long> before(int carts) {
    List<Long> remaining = new ArrayList<>(cart.lines().size());
    for (Cart.Line line : cart.lines()) {
      long most = available(line.sku(), carts);
      for (Cart.Line use : catalogue.get(line.sku()).uses().lines()) {
        most = Math.min(most, available(use.sku(), carts) / use.quantity());
      }
      remaining.add(most);
    }
    return remaining;
  }

  private long available(String sku, int carts) {
    Stock stock = requireNonNull(bySku.get(sku));
    return stock.available() + carts * stock.taken();
  }
}
