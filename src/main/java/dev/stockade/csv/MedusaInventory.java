package dev.stockade.csv;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Medusa's inventory items, with columns for each location and a row for each linked variant. */
final class MedusaInventory extends ShopExport {
  private static final Pattern AVAILABLE_AT_A_LOCATION =
      Pattern.compile("(?i)Location.*Available[ _-]?Quantity");

  private final @Nullable Integer itemId;
  private final Set<String> itemsRead = new HashSet<>();

  MedusaInventory(Header header) {
    super(header);
    itemId = header.first(List.of("Item Id"));
  }

  static boolean wrote(Header header) {
    return header.has("Item Sku")
        && (header.has("Item Stocked Quantity") || !locationColumns(header).isEmpty());
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> List.of("Item Sku");
      case NAME -> List.of("Item Title");
      case STOCK, LIMIT, USES -> List.of();
    };
  }

  /** The totals are not taken, since "Item Stocked Quantity" includes reserved units. */
  @Override
  public List<Integer> candidates(Column column) {
    return column == Column.STOCK ? locationColumns(header) : super.candidates(column);
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    if (entry.stock().isEmpty()) {
      return Skip.NOT_STOCKED;
    }
    String id = cell(entry, itemId);
    return id.isEmpty() || itemsRead.add(id) ? entry : Skip.REPEATED;
  }

  private static List<Integer> locationColumns(Header header) {
    return header
        .filled()
        .filter(position -> AVAILABLE_AT_A_LOCATION.matcher(header.row().cell(position)).matches())
        .boxed()
        .toList();
  }
}
