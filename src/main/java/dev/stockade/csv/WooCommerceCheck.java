package dev.stockade.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a WooCommerce export in which a column that matters has an unknown heading. Reading on
 * would sell a parent as an item, or drop a limit. Such a file is recognised by its product types,
 * which are English in every language.
 */
final class WooCommerceCheck {
  private static final Pattern TYPE =
      Pattern.compile(
          "(?is)(?:subscription_)?(simple|variable|variation|grouped|external)(?:[,-].*)?");
  private static final Pattern QUESTION = Pattern.compile(".*[?？؟;]");

  /** Such as "Attribute 1 visible" and "Meta: _key". */
  private static final Pattern ATTRIBUTE_OR_META = Pattern.compile("[\\d:]");

  private final Table table;
  private final Header header;
  private final int[] typeCounts;
  private final BitSet withVariables = new BitSet();
  private final BitSet withVariations = new BitSet();
  private final BitSet withYes = new BitSet();
  private final BitSet notFlags = new BitSet();
  private int rows;

  WooCommerceCheck(Table table) {
    this.table = table;
    header = table.header();
    typeCounts = new int[header.width()];
  }

  void survey(Row row) {
    rows++;
    for (int column = row.width() - 1; column >= 0; column--) {
      String cell = row.cell(column);
      String type = typeOf(cell);
      if (!type.isEmpty()) {
        typeCounts[column]++;
        withVariables.set(column, withVariables.get(column) || type.equalsIgnoreCase("variable"));
        withVariations.set(
            column, withVariations.get(column) || type.equalsIgnoreCase("variation"));
      }
      if (!cell.isEmpty() && !notFlags.get(column)) {
        if (ShopExport.isYes(cell)) {
          withYes.set(column);
        } else if (!ShopExport.isNo(cell)) {
          notFlags.set(column);
        }
      }
    }
  }

  /** Call it once every row has been surveyed. */
  void requireKnownHeadings() {
    Integer type = typeColumn();
    if (type == null) {
      return;
    }
    List<String> remedies = new ArrayList<>();
    if (header.first(WooCommerceHeadings.TYPE) == null) {
      remedies.add(rename(List.of(type), "Type"));
    }
    if (withVariables.get(type) && withVariations.get(type)) {
      checkFamilies(type, remedies);
    }
    List<Integer> flags = unknownFlags();
    if (table.positionOf(Column.LIMIT) == null && !flags.isEmpty()) {
      remedies.add(
          rename(flags, "Sold individually?")
              + " If the file has no such column, add an empty one.");
    }
    if (!remedies.isEmpty()) {
      throw header
          .row()
          .refusal(
              "the rows are WooCommerce's, but a column that matters is not recognised. "
                  + String.join(" ", remedies));
    }
  }

  /** Null unless the rows are plainly WooCommerce's. Anybody's file may call its items simple. */
  private @Nullable Integer typeColumn() {
    boolean likely =
        table.dialect() instanceof WooCommerce || header.filled().anyMatch(this::isQuestion);
    return ignoredColumns()
        .filter(column -> 2 * typeCounts[column] > rows)
        .filter(column -> likely || withVariations.get(column))
        .boxed()
        .findFirst()
        .orElse(null);
  }

  /** A variation names its parent by SKU, or as {@code id:10}. */
  private void checkFamilies(int type, List<String> remedies) {
    Set<String> parentSkus = new HashSet<>();
    table.forEachRow(
        row -> {
          if (typeOf(row.cell(type)).equalsIgnoreCase("variable")) {
            parentSkus.add(table.entry(row).sku());
          }
        });
    parentSkus.remove("");
    BitSet bySku = new BitSet();
    BitSet byId = new BitSet();
    table.forEachRow(
        row -> {
          if (typeOf(row.cell(type)).equalsIgnoreCase("variation")) {
            for (int column = row.width() - 1; column >= 0; column--) {
              bySku.set(column, bySku.get(column) || parentSkus.contains(row.cell(column)));
              byId.set(column, byId.get(column) || row.cell(column).startsWith("id:"));
            }
          }
        });
    Integer known = header.first(WooCommerceHeadings.PARENT);
    List<Integer> parents =
        known != null
            ? List.of(known)
            : ignoredColumns().filter(at -> bySku.get(at) || byId.get(at)).boxed().toList();
    if (known == null && !parents.isEmpty()) {
      remedies.add(rename(parents, "Parent"));
    } else if (known == null && !(table.dialect() instanceof WooCommerce)) {
      remedies.add("Export the column \"Parent\" too.");
    }
    if (parents.stream().anyMatch(byId::get) && header.first(WooCommerceHeadings.ID) == null) {
      remedies.add("Variations name their parents by id, so a column must be headed \"ID\".");
    }
  }

  /**
   * The columns of ones and zeros that could hold a limit. One without a 1 would change nothing.
   */
  private List<Integer> unknownFlags() {
    Set<Integer> known = new HashSet<>(header.all(WooCommerceHeadings.OTHER_FLAGS));
    known.addAll(header.all(WooCommerceHeadings.ID));
    boolean english = header.has("Type") && header.has("SKU") && header.has("Stock");
    return ignoredColumns()
        .filter(column -> withYes.get(column) && !notFlags.get(column) && !known.contains(column))
        .filter(column -> !ATTRIBUTE_OR_META.matcher(header.name(column)).find())
        .filter(column -> !english || isQuestion(column))
        .boxed()
        .toList();
  }

  private IntStream ignoredColumns() {
    return header.filled().filter(column -> !table.isTaken(column));
  }

  private boolean isQuestion(int column) {
    return QUESTION.matcher(header.name(column)).matches();
  }

  private String rename(List<Integer> columns, String heading) {
    String names = Row.some(columns.stream().map(at -> Row.quote(header.name(at))).toList());
    return columns.size() == 1
        ? "Rename %s to \"%s\", if it means that.".formatted(names, heading)
        : "Of %s, rename the one that means \"%s\" to that.".formatted(names, heading);
  }

  private static String typeOf(String cell) {
    Matcher type = TYPE.matcher(cell);
    return type.matches() ? type.group(1) : "";
  }
}
