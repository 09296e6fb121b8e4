package dev.stockade.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Medusa's products, with a row for each variant. */
final class Medusa extends ShopExport {
  private final @Nullable Integer managed;

  Medusa(Header header) {
    super(header);
    managed = header.first(List.of("Variant Manage Inventory"));
  }

  static boolean wrote(Header header) {
    return hasAny(
        header, "Product Handle", "Variant Inventory Quantity", "Variant Manage Inventory");
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> List.of("Variant SKU");
      case STOCK -> List.of("Variant Inventory Quantity");
      case NAME -> List.of("Product Title");
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public List<Integer> variantColumns() {
    return header.all(List.of("Variant Title"));
  }

  @Override
  boolean isUntracked(Entry entry) {
    return isNo(cell(entry, managed));
  }

  @Override
  public String adviceWithout(Column column) {
    return column == Column.STOCK
        ? "Medusa 2 has the stock in its inventory export. Use that, or name a column with stockColumn."
        : super.adviceWithout(column);
  }
}
