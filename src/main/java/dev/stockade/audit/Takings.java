package dev.stockade.audit;

import dev.stockade.store.format.CartCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The units that carts take of each item, by its SKU. */
final class Takings {
  private Takings() {}

  static Map<String, Long> of(CartCodec.Expanded cart) {
    Map<String, Long> taken = new HashMap<>();
    cart.cart().lines().forEach(line -> taken.put(line.sku(), line.quantity()));
    cart.used().lines().forEach(line -> taken.merge(line.sku(), line.quantity(), Long::sum));
    return taken;
  }

  /** The most that any one of them takes. */
  static Map<String, Long> mostOf(List<CartCodec.Expanded> carts) {
    Map<String, Long> most = of(carts.get(0));
    carts.stream()
        .skip(1)
        .forEach(cart -> of(cart).forEach((sku, units) -> most.merge(sku, units, Math::max)));
    return most;
  }
}
