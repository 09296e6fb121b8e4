package dev.stockade.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** PrestaShop's products, its combinations, and its list of stock, which mixes the two. */
final class PrestaShop extends ShopExport {
  private static final List<String> COMBINATION = List.of("Combination reference");
  private static final List<String> PRODUCT = List.of("Product reference");
  private static final List<String> REFERENCES =
      List.of(
          "Combination reference",
          "Reference #",
          "Reference",
          "Référence",
          "Referencia",
          "Artikel-Nr.",
          "Product reference");
  private static final List<String> QUANTITIES =
      List.of("Available quantity", "Quantité", "Cantidad", "Menge");

  private final @Nullable Integer productReference;
  private final @Nullable Integer combination;

  PrestaShop(Header header) {
    super(header);
    productReference = header.first(PRODUCT);
    combination = header.first(List.of("Combination ID", "Combination name"));
  }

  static boolean wrote(Header header) {
    return header.first(REFERENCES) != null;
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> REFERENCES;
      case STOCK -> QUANTITIES;
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    String sku = orEmpty(entry.sku());
    boolean isCombination = !orEmpty(cell(entry, combination)).matches("0?");
    if (sku.isEmpty()
        && !isCombination
        && productReference != null
        && table.takes(Column.SKU, COMBINATION)) {
      sku = orEmpty(entry.row().exactCell(productReference));
    }
    return entry.withSku(sku);
  }

  private static String orEmpty(String text) {
    return text.equals("N/A") ? "" : text;
  }
}
