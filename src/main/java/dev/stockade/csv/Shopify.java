package dev.stockade.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shopify's products, under their old and new headings, and both forms of its inventory. */
final class Shopify extends ShopExport {
  /** "On hand" includes units that are committed to orders, so it is the last resort. */
  private static final List<String> ON_HAND = List.of("On hand (current)", "On hand");

  private static final List<String> AVAILABLE =
      List.of(
          "Variant Inventory Qty", "Inventory quantity", "Available (not editable)", "Available");

  private static final List<String> HANDLE = List.of("Handle", "URL handle");
  private static final List<String> BEFORE_LOCATIONS = List.of("SKU", "HS Code", "COO");

  /** What only the first row of a product says. */
  private static final List<String> OF_THE_PRODUCT =
      List.of(
          "Title",
          "Vendor",
          "Product category",
          "Type",
          "Tags",
          "Published",
          "Published on online store",
          "Status",
          "Gift card");

  private final @Nullable Integer handle;
  private final @Nullable Integer tracker;
  private final List<Integer> productColumns;
  private @Nullable Row product;

  Shopify(Header header) {
    super(header);
    handle = header.first(HANDLE);
    tracker = header.first(List.of("Variant Inventory Tracker", "Inventory tracker"));
    productColumns = header.all(OF_THE_PRODUCT);
  }

  static boolean wrote(Header header) {
    return header.first(HANDLE) != null
        || header.has("Variant SKU")
        || (header.has("SKU")
            && (header.first(AVAILABLE) != null || header.first(ON_HAND) != null));
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> List.of("Variant SKU");
      case STOCK -> header.first(AVAILABLE) != null ? AVAILABLE : ON_HAND;
      case NAME -> List.of("Title");
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public List<Integer> candidates(Column column) {
    List<Integer> named = super.candidates(column);
    return column == Column.STOCK && named.isEmpty() ? locationColumns() : named;
  }

  @Override
  public List<Integer> variantColumns() {
    return header.all(List.of("Option1 Value", "Option2 Value", "Option3 Value"));
  }

  @Override
  public String adviceWithout(Column column) {
    return column == Column.STOCK
        ? "With several locations, Shopify has the stock in its inventory export."
            + " Use that, or name a column with stockColumn."
        : super.adviceWithout(column);
  }

  @Override
  public List<String> caveats(Table table) {
    return table.takes(Column.STOCK, ON_HAND)
        ? List.of(
            "\"On hand\" includes units that are committed to orders. Export \"Available\" instead.")
        : List.of();
  }

  /** Lets {@code where=Status=active} keep all of a product's variants. */
  @Override
  public Row completed(Row row) {
    if (handle == null || row.cell(handle).isEmpty()) {
      return row;
    }
    Row first = product;
    if (first == null
        || !first.cell(handle).equals(row.cell(handle))
        || first.number() >= row.number()) {
      product = row;
      return row;
    }
    return row.withGapsFrom(first, productColumns);
  }

  @Override
  boolean isUntracked(Entry entry) {
    return tracker != null && cell(entry, tracker).isEmpty();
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
    List<Integer> known = header.all(BEFORE_LOCATIONS);
    if (header.has("Location") || !(hasAny(header, "HS Code", "COO") || hasSkuAfterOptions())) {
      return List.of();
    }
    int last = known.get(known.size() - 1);
    return header
        .filled()
        .filter(position -> position > last && !header.name(position).startsWith("Variant "))
        .boxed()
        .toList();
  }

  /** The mark of an inventory from before it had the columns for customs. */
  private boolean hasSkuAfterOptions() {
    Integer lastOption = header.first(List.of("Option3 Value"));
    return lastOption != null && header.all(List.of("SKU")).contains(lastOption + 1);
  }
}
