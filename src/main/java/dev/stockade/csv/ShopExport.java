package dev.stockade.csv;

import dev.stockade.inventory.Folding;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What shops' exports have in common: not every row is something to sell. */
abstract class ShopExport implements Dialect {
  /** Exporters put an apostrophe before what a spreadsheet would run as a formula. */
  private static final Pattern FORMULA_GUARD = Pattern.compile("\\A'(?=[-=+@])");

  /** What a spreadsheet may add to a word or a small number: 1.0, 1.00E+00, a full stop. */
  private static final Pattern DECORATION = Pattern.compile("(?:[.,]0*)?(?:e\\+00)?\\z");

  final Header header;

  ShopExport(Header header) {
    this.header = header;
  }

  /** The shop's own headings for a column, the best first. */
  abstract List<String> headings(Column column);

  /** Applies what is particular to the shop. */
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    return entry;
  }

  /** Whether the shop sells it without counting, so that its number may be a leftover. */
  boolean isUntracked(Entry entry) {
    return false;
  }

  @Override
  public List<Integer> candidates(Column column) {
    Integer position = header.first(headings(column));
    return position == null ? List.of() : List.of(position);
  }

  @Override
  public final Reading read(Entry entry, Table table, Warnings warnings) {
    Reading reading = interpret(entry, table, warnings);
    if (!(reading instanceof Entry item)) {
      return reading;
    }
    if (item.sku().isEmpty()) {
      return item.stock().isEmpty() ? Skip.NOTHING : Skip.NO_SKU;
    }
    if (item.stock().isEmpty()) {
      return Skip.NOT_COUNTED;
    }
    if (isUntracked(item)) {
      warnings.add(item.row(), "The shop does not track this stock, so check the number.");
    }
    return item.withSku(unguarded(item.sku())).withStock(unguarded(item.stock()));
  }

  @Override
  public final boolean countsBackOrders() {
    return true;
  }

  /** A row's text in a column that the export may lack. */
  static String cell(Entry entry, @Nullable Integer position) {
    return position == null ? "" : entry.row().cell(position);
  }

  /** A type, a flag or an id as the shop wrote it, whatever has been done to the file since. */
  static String keyword(String cell) {
    return DECORATION.matcher(Folding.fold(Row.abridge(cell))).replaceFirst("");
  }

  static boolean isYes(String flag) {
    return keyword(flag).matches("1|yes|true");
  }

  static boolean isNo(String flag) {
    return keyword(flag).matches("0|no|false");
  }

  static boolean hasAny(Header header, String... headings) {
    return header.first(List.of(headings)) != null;
  }

  static String unguarded(String text) {
    return FORMULA_GUARD.matcher(text).replaceFirst("");
  }
}
