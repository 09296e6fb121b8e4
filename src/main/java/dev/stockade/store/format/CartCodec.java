package dev.stockade.store.format;

import dev.stockade.inventory.Cart;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Carts as lua/lib/carts.lua has them: a line for each item that a cart takes, with its position,
 * the units that the buyer asked for, and the units that are taken. The cart's own lines come
 * first.
 */
public final class CartCodec {
  private static final byte[] SEPARATOR = new byte[11];

  /** A cart, and what its items use. */
  public record Expanded(Cart cart, Cart used) {
    static final Expanded EMPTY = new Expanded(Cart.EMPTY, Cart.EMPTY);
  }

  private CartCodec() {}

  /** The units that a cart takes of each item, in the order of its stored lines. */
  public static Map<String, Long> takenBy(Cart cart, Catalogue catalogue) {
    Map<String, Long> taken = new LinkedHashMap<>();
    cart.lines().forEach(line -> taken.put(line.sku(), line.quantity()));
    for (Cart.Line line : cart.lines()) {
      for (Cart.Line use : catalogue.get(line.sku()).uses().lines()) {
        taken.merge(use.sku(), line.quantity() * use.quantity(), Long::sum);
      }
    }
    return taken;
  }

  /** A first choice and its alternatives. The catalogue must have all their SKUs. */
  public static byte[] encode(List<Cart> carts, Catalogue catalogue) {
    Packer out = new Packer();
    for (int i = 0; i < carts.size(); i++) {
      Iterator<Cart.Line> own = carts.get(i).lines().iterator();
      if (i > 0) {
        out.bytes(SEPARATOR);
      }
      takenBy(carts.get(i), catalogue)
          .forEach(
              (sku, taken) ->
                  out.number(2, catalogue.get(sku).position())
                      .number(3, own.hasNext() ? own.next().quantity() : 0)
                      .count(taken));
    }
    return out.toBytes();
  }

  /** At least one cart, which is empty for no bytes. */
  public static List<Expanded> decode(byte[] bytes, Catalogue catalogue) {
    if (bytes.length == 0) {
      return List.of(Expanded.EMPTY);
    }
    List<Expanded> carts = new ArrayList<>(1);
    for (Unpacker in = new Unpacker(bytes); in.hasMore(); ) {
      carts.add(next(in, catalogue));
    }
    return carts;
  }

  static Cart decodeOne(byte[] bytes, Catalogue catalogue) {
    return bytes.length == 0 ? Cart.EMPTY : next(new Unpacker(bytes), catalogue).cart();
  }

  private static Expanded next(Unpacker in, Catalogue catalogue) {
    List<Cart.Line> lines = new ArrayList<>(1);
    List<Cart.Line> used = new ArrayList<>(0);
    while (in.hasMore()) {
      long position = in.number(2);
      long own = in.number(3);
      long taken = in.count();
      if (position == 0) {
        break;
      }
      String sku = catalogue.at(position).sku();
      if (own > 0) {
        lines.add(new Cart.Line(sku, own));
      }
      if (taken > own) {
        used.add(new Cart.Line(sku, taken - own));
      }
    }
    return new Expanded(new Cart(lines), used.isEmpty() ? Cart.EMPTY : new Cart(used));
  }
}
