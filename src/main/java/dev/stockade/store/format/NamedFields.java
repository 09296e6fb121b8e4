package dev.stockade.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named fields, as lua/lib/format/fields.lua and {@link Packer#field} write them. */
public final class NamedFields {
  private static final NamedFields NONE = new NamedFields(Map.of());

  private final Map<String, byte[]> values;

  private NamedFields(Map<String, byte[]> values) {
    this.values = values;
  }

  public static NamedFields decode(byte[] bytes) {
    if (bytes.length == 0) {
      return NONE;
    }
    Map<String, byte[]> values = new HashMap<>();
    for (Unpacker in = new Unpacker(bytes); in.hasMore(); ) {
      values.put(in.text(), in.counted(4));
    }
    return new NamedFields(values);
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  /** Empty if the field is not there. */
  public byte[] bytes(String name) {
    byte[] value = values.get(name);
    return value == null ? new byte[0] : value;
  }

  public @Nullable String text(String name) {
    return has(name) ? new String(bytes(name), UTF_8) : null;
  }

  public @Nullable Integer number(String name) {
    return has(name) ? Integer.valueOf(text(name)) : null;
  }
}
