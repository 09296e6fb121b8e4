package dev.stockade.store.format;

import dev.stockade.inventory.Cart;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Text with "name US value RS" for each field, as lua/lib/format/fields.lua has it. Format 2 puts
 * them at the end of values, and requests travel to scripts as them.
 */
public final class NamedFields {
  private static final char AFTER_NAME = '\u001f';
  private static final char AFTER_VALUE = '\u001e';

  private final StringBuilder text = new StringBuilder();

  /** A value that is null or empty is left out. */
  public NamedFields text(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      text.append(name).append(AFTER_NAME).append(value).append(AFTER_VALUE);
    }
    return this;
  }

  public NamedFields number(String name, long value) {
    return text(name, Long.toString(value));
  }

  public NamedFields flag(String name, boolean value) {
    return text(name, value ? "1" : null);
  }

  public NamedFields cart(String name, Cart value) {
    return text(name, CartCodec.encode(value));
  }

  public String encoded() {
    return text.toString();
  }

  static Map<String, String> decode(String text) {
    if (text.isEmpty()) {
      return Map.of();
    }
    Map<String, String> fields = new HashMap<>();
    for (int start = 0; start < text.length(); ) {
      int middle = text.indexOf(AFTER_NAME, start);
      int end = text.indexOf(AFTER_VALUE, middle);
      fields.put(text.substring(start, middle), text.substring(middle + 1, end));
      start = end + 1;
    }
    return fields;
  }
}
