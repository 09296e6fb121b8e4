package dev.stockade.csv;

import java.util.List;

/** Medusa's products, with a row for each variant. */
final class Medusa extends ShopExport {
  Medusa(Header header) {
    super(header);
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
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public String adviceWithout(Column column) {
    return column == Column.STOCK
        ? "This export of Medusa's has no stock: add a column, or name one with stockColumn."
        : super.adviceWithout(column);
  }
}
