package dev.stockade.csv;

import dev.stockade.inventory.Limits;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Reads a SKU that may have passed through a spreadsheet. */
final class Skus {
  /** What a spreadsheet makes of a barcode that it took for a number. */
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

  /** How other programs write 007 so that a spreadsheet keeps its zeros. */
  private static final Pattern FORCED_TEXT = Pattern.compile("\\A=\"([^\"]*)\"\\z");

  private Skus() {}

  static String read(Row row, String cell) {
    String sku = FORCED_TEXT.matcher(cell).replaceFirst("$1");
    if (sku.isEmpty()) {
      throw row.refusal("sku is empty.");
    }
    if (ROUNDED.matcher(sku).matches()) {
      throw row.refusal(
          "sku "
              + Row.quote(sku)
              + " is a long number that the spreadsheet has rounded. Format the column as text.");
    }
    return composed(row.field(Column.SKU), sku);
  }

  /** A Mac may save é as e and an accent, which looks the same but would never match a cart. */
  static String composed(String field, String sku) {
    return Limits.text(field, Normalizer.normalize(Limits.text(field, sku), Normalizer.Form.NFC));
  }
}
