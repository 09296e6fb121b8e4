package dev.stockade.store.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.Cart;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two kinds of text in formats 1 and 2. Users' text has no control characters. */
final class OldText {
  private OldText() {}

  /** Named fields, "name US value RS" for each. Format 2 puts them at the end of a value. */
  static Map<String, String> fields(byte[] bytes) {
    if (bytes.length == 0) {
      return Map.of();
    }
    Map<String, String> fields = new HashMap<>();
    for (String field : new String(bytes, UTF_8).split("\u001e", -1)) {
      int middle = field.indexOf('\u001f');
      if (middle > 0) {
        fields.put(field.substring(0, middle), field.substring(middle + 1));
      }
    }
    return fields;
  }

  /** A cart, with a line "sku TAB quantity LF" for each SKU. */
  static Cart cart(@Nullable String text) {
    return text == null ? Cart.EMPTY : new Cart(text.lines().map(OldText::line).toList());
  }

  private static Cart.Line line(String text) {
    int tab = text.indexOf('\t');
    return new Cart.Line(text.substring(0, tab), Long.parseLong(text.substring(tab + 1)));
  }
}
