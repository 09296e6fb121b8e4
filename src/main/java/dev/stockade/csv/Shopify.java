package dev.stockade.csv;

import java.util.List;

/** Shopify's products, under their old and new headings, and both forms of its inventory. */
final class Shopify extends ShopExport {
  /** "On hand" includes units that are committed to orders, so it is the last resort. */
  private static final List<String> ON_HAND = List.of("On hand (current)", "On hand");

  private static final List<String> AVAILABLE =
      List.of(
          "Variant Inventory Qty", "Inventory quantity", "Available (not editable)", "Available");

  private static final List<String> BEFORE_LOCATIONS = List.of("SKU", "HS Code", "COO");

  Shopify(Header header) {
    super(header);
  }

  static boolean wrote(Header header) {
    return hasAny(header, "Handle", "URL handle", "Variant SKU")
        || (header.has("SKU")
            && (header.first(AVAILABLE) != null || header.first(ON_HAND) != null));
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> List.of("Variant SKU");
      case STOCK -> header.first(AVAILABLE) != null ? AVAILABLE : ON_HAND;
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public List<Integer> candidates(Column column) {
    List<Integer> named = super.candidates(column);
    return column == Column.STOCK && named.isEmpty() ? locationColumns() : named;
  }

  @Override
  public String adviceWithout(Column column) {
    return column == Column.STOCK
        ? "With several locations, Shopify has the stock in its inventory export."
            + " Use that, or name a column with stockColumn."
        : super.adviceWithout(column);
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    if (entry.stock().equalsIgnoreCase("not stocked")) {
      return Skip.NOT_STOCKED;
    }
    // Shopify guards a SKU of digits too, so that a spreadsheet keeps its zeros.
    return entry.sku().startsWith("'") ? entry.withSku(entry.sku().substring(1)) : entry;
  }

  /** The short form of the inventory ends with a column for each location, headed by its name. */
  private List<Integer> locationColumns() {
    if (!hasAny(header, "HS Code", "COO") || header.has("Location")) {
      return List.of();
    }
    List<Integer> known = header.all(BEFORE_LOCATIONS);
    int last = known.get(known.size() - 1);
    return header.filled().filter(position -> position > last).boxed().toList();
  }
}
