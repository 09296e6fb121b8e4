package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.SaleDefinition.Item;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A sale's items as a spreadsheet saved them. docs/console.md states the rules. */
public record StockFile(List<Item> items, List<String> ignoredColumns) {
  /** A byte order mark, and Excel's separator hint, which it does not count as a row. */
  private static final Pattern PREAMBLE = Pattern.compile("\\A\uFEFF?(?:sep=.\\R)?");

  /** What a spreadsheet makes of a barcode that it took for a number. */
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

  /** How other programs write 007 so that a spreadsheet keeps its zeros. */
  private static final Pattern FORCED_TEXT = Pattern.compile("\\A=\"([^\"]*)\"\\z");

  private static final Pattern TOTAL =
      Pattern.compile("(?:grand |sub)?totals?:?|sum:?", Pattern.CASE_INSENSITIVE);

  /**
   * Reads a whole file, which takes too long for an event loop.
   *
   * @throws InvalidInputException with the first bad row and its cause
   */
  public static StockFile read(byte[] file) {
    Table table =
        HeaderSearch.findTable(PREAMBLE.matcher(new String(file, UTF_8)).replaceFirst(""));
    List<Item> items = new ArrayList<>();
    Map<String, Long> rowsBySku = new HashMap<>();
    for (Row row = table.next(); row != null; row = table.next()) {
      if (items.size() == Limits.SALE_ITEMS) {
        throw row.refusal("a sale has at most " + Limits.SALE_ITEMS + " items.");
      }
      Item item = itemIn(table, row);
      Long earlier = rowsBySku.putIfAbsent(item.sku(), row.number());
      if (earlier != null) {
        throw row.refusal("sku " + Row.quote(item.sku()) + " is already in row " + earlier + ".");
      }
      if (!items.isEmpty() && TOTAL.matcher(item.sku()).matches()) {
        throw row.refusal(
            Row.quote(item.sku()) + " looks like a total, not an item. Remove the row.");
      }
      items.add(item);
    }
    if (items.isEmpty()) {
      throw new InvalidInputException("The file", "has no items below its header.");
    }
    return new StockFile(List.copyOf(items), table.ignoredColumns());
  }

  private static Item itemIn(Table table, Row row) {
    String sku = FORCED_TEXT.matcher(table.cell(row, Column.SKU)).replaceFirst("$1");
    if (sku.isEmpty()) {
      throw row.refusal("sku is empty.");
    }
    if (ROUNDED.matcher(sku).matches()) {
      throw row.refusal(
          "sku "
              + Row.quote(sku)
              + " is a long number that the spreadsheet has rounded. Format the column as text.");
    }
    String limit = table.cell(row, Column.LIMIT);
    String field = row.field(Column.SKU);
    // A Mac may save é as e and an accent, which looks the same but would never match a cart.
    String composed = Normalizer.normalize(Limits.text(field, sku), Normalizer.Form.NFC);
    return new Item(
        Limits.text(field, composed),
        WholeNumbers.read(row.field(Column.STOCK), table.cell(row, Column.STOCK), 0, Limits.STOCK),
        limit.isEmpty()
            ? null
            : WholeNumbers.read(row.field(Column.LIMIT), limit, 1, Limits.STOCK));
  }
}
