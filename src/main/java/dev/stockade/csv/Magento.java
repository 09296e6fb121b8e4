package dev.stockade.csv;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Magento's products and its stock sources. Both use the plain headings. */
final class Magento extends ShopExport {
  private static final List<String> TYPE = List.of("product_type", "_type");

  private final @Nullable Integer type;
  private final @Nullable Integer storeView;
  private final @Nullable Integer managed;
  private final @Nullable Integer managedAsConfigured;

  /** The SKUs that have a row for all store views. */
  private final Set<String> products = new HashSet<>();

  Magento(Header header) {
    super(header);
    type = header.first(TYPE);
    storeView = header.first(List.of("store_view_code", "_store"));
    managed = header.first(List.of("manage_stock"));
    managedAsConfigured = header.first(List.of("use_config_manage_stock"));
  }

  static boolean wrote(Header header) {
    return header.has("sku")
        && (hasAny(header, "source_code", "store_view_code", "attribute_set_code", "_attribute_set")
            || (header.has("product_type") && header.has("qty")));
  }

  @Override
  List<String> headings(Column column) {
    return List.of();
  }

  @Override
  public void survey(Entry entry, boolean kept) {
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
      case "bundle" -> entry.stock().matches("[0.,]*") ? Skip.PARENT : entry;
      default -> entry;
    };
  }
}
