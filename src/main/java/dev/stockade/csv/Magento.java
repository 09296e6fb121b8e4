package dev.stockade.csv;

import dev.stockade.inventory.Limits;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Magento's products and its stock sources. Both use the plain headings. */
final class Magento extends ShopExport {
  private static final List<String> TYPE = List.of("product_type", "_type");
  private static final List<String> CART_LIMIT = List.of("max_cart_qty", "max_sale_qty");

  /** Magento's default for that limit, which nobody chose. */
  private static final long NO_CART_LIMIT = 10_000;

  private final @Nullable Integer type;
  private final @Nullable Integer storeView;
  private final @Nullable Integer managed;
  private final @Nullable Integer managedAsConfigured;
  private final @Nullable Integer inStock;
  private final @Nullable Integer threshold;
  private final @Nullable Integer thresholdAsConfigured;
  private final WholeNumbers numbers = new WholeNumbers();

  /** The SKUs that have a row for all store views. */
  private final Set<String> products = new HashSet<>();

  Magento(Header header) {
    super(header);
    type = header.first(TYPE);
    storeView = header.first(List.of("store_view_code", "_store"));
    managed = header.first(List.of("manage_stock"));
    managedAsConfigured = header.first(List.of("use_config_manage_stock"));
    inStock = header.first(List.of(header.has("source_code") ? "status" : "is_in_stock"));
    threshold = header.first(List.of("out_of_stock_qty", "min_qty"));
    thresholdAsConfigured = header.first(List.of("use_config_min_qty"));
  }

  static boolean wrote(Header header) {
    return header.has("sku")
        && (hasAny(header, "source_code", "store_view_code", "attribute_set_code", "_attribute_set")
            || (header.has("product_type") && header.has("qty")));
  }

  @Override
  List<String> headings(Column column) {
    return column == Column.LIMIT ? CART_LIMIT : List.of();
  }

  @Override
  public List<String> caveats(Table table) {
    if (!table.takes(Column.STOCK, List.of("qty", "quantity"))) {
      return List.of();
    }
    return List.of(
        "Magento's %s includes unshipped orders. Take those units off, or they are sold again."
            .formatted(table.takenColumns().get(Column.STOCK)));
  }

  @Override
  public void survey(Entry entry, boolean kept) {
    Stream.of(entry.stock(), entry.limit(), cell(entry, threshold)).forEach(numbers::survey);
    if (kept && cell(entry, storeView).isEmpty()) {
      products.add(entry.sku());
    }
  }

  @Override
  boolean isUntracked(Entry entry) {
    return isNo(cell(entry, managed)) && isNo(cell(entry, managedAsConfigured));
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    if (!cell(entry, storeView).isEmpty()
        && (entry.stock().isEmpty() || products.contains(entry.sku()))) {
      return Skip.STORE_VIEW;
    }
    return switch (keyword(cell(entry, type))) {
      case "configurable", "grouped" -> Skip.PARENT;
      // Magento counts a bundle's parts and leaves its own stock at 0.
      case "bundle" -> entry.stock().matches("[0.,]*") ? Skip.PARENT : item(entry, table, warnings);
      default -> item(entry, table, warnings);
    };
  }

  private Entry item(Entry entry, Table table, Warnings warnings) {
    if (entry.sku().isEmpty() || entry.stock().isEmpty()) {
      return entry;
    }
    long stock = number(entry, Column.STOCK.toString(), entry.stock());
    if (stock > 0 && isNo(cell(entry, inStock))) {
      warnings.add(entry, "The shop marks it as out of stock, but its units were imported.");
    }
    Entry item = entry;
    // The shop stops selling at this threshold. One below zero allows back orders, which are no
    // stock.
    long heldBack =
        threshold == null || isYes(cell(entry, thresholdAsConfigured))
            ? 0
            : number(entry, header.name(threshold), cell(entry, threshold));
    if (stock > 0 && heldBack > 0) {
      warnings.add(entry, "Its out-of-stock threshold was taken off the stock.");
      item = item.withStock(Long.toString(Math.max(0, stock - heldBack)));
    }
    if (table.takes(Column.LIMIT, CART_LIMIT)) {
      long limit = number(entry, Column.LIMIT.toString(), entry.limit());
      item = item.withLimit(limit == 0 || limit == NO_CART_LIMIT ? "" : Long.toString(limit));
    }
    return item;
  }

  private long number(Entry entry, String name, String cell) {
    String field = "Row " + entry.row().number() + ": " + name;
    return cell.isEmpty() ? 0 : numbers.read(field, unguarded(cell), -Limits.STOCK, Limits.STOCK);
  }
}
