package dev.stockade.inventory;

import java.util.List;

/** The sales and locks that a key sees: those whose ids begin with one of these. None means all. */
public record Prefixes(List<String> values) {
  public static final Prefixes ALL = new Prefixes(List.of());

  public Prefixes {
    values = List.copyOf(values);
  }

  public boolean coversAll() {
    return values.isEmpty();
  }

  public boolean covers(String id) {
    return coversAll() || values.stream().anyMatch(id::startsWith);
  }
}
