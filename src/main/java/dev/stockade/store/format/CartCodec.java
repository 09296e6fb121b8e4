package dev.stockade.store.format;

import dev.stockade.inventory.Cart;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cart as text, with a line of "sku TAB quantity LF" for each SKU. */
public final class CartCodec {
  private CartCodec() {}

  public static String encode(Cart cart) {
    return append(new StringBuilder(), cart).toString();
  }

  public static StringBuilder append(StringBuilder text, Cart cart) {
    for (Cart.Line line : cart.lines()) {
      text.append(line.sku()).append('\t').append(line.quantity()).append('\n');
    }
    return text;
  }

  static Cart decode(@Nullable String text) {
    if (text == null || text.isEmpty()) {
      return Cart.EMPTY;
    }
    List<Cart.Line> lines = new ArrayList<>(1);
    for (int start = 0; start < text.length(); ) {
      int tab = text.indexOf('\t', start);
      int end = text.indexOf('\n', tab);
      lines.add(new Cart.Line(text.substring(start, tab), Long.parseLong(text, tab + 1, end, 10)));
      start = end + 1;
    }
    return new Cart(lines);
  }
}
