package dev.stockade.csv;

import java.util.List;
import java.util.Objects;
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
          "Referência",
          "Riferimento",
          "Referentie",
          "Indeks",
          "Artikel-Nr.",
          "Product reference");
  private static final List<String> QUANTITIES =
      List.of(
          "Available quantity",
          "Quantité",
          "Cantidad",
          "Quantidade",
          "Quantità",
          "Menge",
          "Aantal",
          "Ilość");
  private static final List<String> NAMES =
      List.of("Name", "Name *", "Product name", "Nom", "Nombre", "Nome", "Naam", "Nazwa");

  // In any language the list of stock begins with these two headings, and has this order.
  private static final List<String> IDS = List.of("Product ID", "Combination ID");
  private static final int PRODUCT_AT = 2;
  private static final int COMBINATION_AT = 3;
  private static final int NAME_AT = 4;
  private static final int COMBINATION_NAME_AT = 5;
  private static final int AVAILABLE_AT = 10;
  private static final int STOCK_LIST_WIDTH = 13;

  private final @Nullable Integer productReference;
  private final @Nullable Integer combinationReference;
  private final @Nullable Integer combination;

  PrestaShop(Header header) {
    super(header);
    boolean translated = isTranslatedStockList(header);
    productReference = translated ? Integer.valueOf(PRODUCT_AT) : header.first(PRODUCT);
    combinationReference = translated ? Integer.valueOf(COMBINATION_AT) : header.first(COMBINATION);
    combination = header.first(List.of("Combination ID", "Combination name"));
  }

  static boolean wrote(Header header) {
    return header.first(REFERENCES) != null || isTranslatedStockList(header);
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> REFERENCES;
      case STOCK -> QUANTITIES;
      case NAME -> NAMES;
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public List<Integer> candidates(Column column) {
    if (!isTranslatedStockList(header)) {
      return super.candidates(column);
    }
    return switch (column) {
      case SKU -> List.of(COMBINATION_AT);
      case STOCK -> List.of(AVAILABLE_AT);
      case NAME -> List.of(NAME_AT);
      case LIMIT, USES -> List.of();
    };
  }

  @Override
  public List<Integer> variantColumns() {
    return isTranslatedStockList(header)
        ? List.of(COMBINATION_NAME_AT)
        : header.all(List.of("Combination name"));
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    String sku = orEmpty(entry.sku());
    boolean isCombination = !keyword(orEmpty(cell(entry, combination))).matches("0?");
    if (sku.isEmpty()
        && !isCombination
        && productReference != null
        && Objects.equals(table.positionOf(Column.SKU), combinationReference)) {
      sku = orEmpty(entry.row().exactCell(productReference));
    }
    return entry.withSku(sku);
  }

  private static boolean isTranslatedStockList(Header header) {
    return header.all(IDS).equals(List.of(0, 1))
        && header.row().width() == STOCK_LIST_WIDTH
        && (header.first(REFERENCES) == null || header.first(QUANTITIES) == null)
        && header.first(Column.STOCK.headings()) == null;
  }

  private static String orEmpty(String text) {
    return text.equals("N/A") ? "" : text;
  }
}
