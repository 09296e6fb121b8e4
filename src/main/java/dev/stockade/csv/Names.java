package dev.stockade.csv;

import dev.stockade.inventory.Limits;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes items' names. A name never refuses a file: it is tidied, cut or left out. */
final class Names {
  private static final Pattern SPACE = Pattern.compile("[\\p{Cc}\\p{Z}]+");

  /** A terminal's colours and cursor moves, its links and titles, and its character sets. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:\\e\\[|\\x9b)[0-?]*[ -/]*[@-~]|\\e\\][^\\a\\e]*(?:\\a|\\e\\\\)|\\e[(-+][0-~]");

  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  /** What shops call the only variant of a product that has none. */
  private static final Pattern NO_VARIANT = Pattern.compile("(?i)|n/a|default(?: title| variant)?");

  /** Far more than a name can use. It bounds the work for a title that many rows share. */
  private static final int MOST_READ = 5 * Limits.NAME_LENGTH;

  private final Table table;
  private final Warnings warnings;
  private final List<Integer> variantColumns;

  Names(Table table, Warnings warnings) {
    this.table = table;
    this.warnings = warnings;
    variantColumns = table.variantColumns();
  }

  /** Such as "Court shoe - 41 / White". */
  @Nullable String of(Entry entry) {
    Integer position = table.positionOf(Column.NAME);
    String product = position == null ? "" : text(entry, position);
    if (product.isEmpty()) {
      return null;
    }
    String variant = table.dialect().lacksVariant(entry) ? variant(entry, product) : "";
    String suffix = variant.isEmpty() ? "" : " - " + variant;
    if (Row.isUndecoded(product + suffix)) {
      warnings.add(
          entry,
          "Its name is not UTF-8, and was left out. Save the file as \"CSV UTF-8\", or name its encoding.");
      return null;
    }
    if (length(product + suffix) <= Limits.NAME_LENGTH) {
      return product + suffix;
    }
    warnings.add(entry, "Its name was cut to " + Limits.NAME_LENGTH + " characters.");
    // The product gives way first, or all its variants would get the same name.
    String ending =
        cut(suffix, Math.max(Limits.NAME_LENGTH / 2, Limits.NAME_LENGTH - length(product)));
    String name = (cut(product, Limits.NAME_LENGTH - length(ending)) + ending).strip();
    return name.isEmpty() ? null : name;
  }

  private String variant(Entry entry, String product) {
    return variantColumns.stream()
        .map(column -> text(entry, column))
        .filter(value -> !value.equals(product) && !NO_VARIANT.matcher(value).matches())
        .collect(Collectors.joining(" / "));
  }

  private String text(Entry entry, int position) {
    String cell = entry.row().cell(position);
    String start =
        cell.length() <= 2 * MOST_READ
            ? cell
            : cell.substring(0, cell.offsetByCodePoints(0, MOST_READ));
    String text = table.dialect() instanceof ShopExport ? ShopExport.unguarded(start) : start;
    String plain = ESCAPE.matcher(text).replaceAll("");
    return Normalizer.normalize(SPACE.matcher(plain).replaceAll(" ").strip(), Normalizer.Form.NFC);
  }

  /** At most so many code points, and never part of a letter with its accents, or of an emoji. */
  private static String cut(String text, int most) {
    Matcher grapheme = GRAPHEME.matcher(text);
    int end = 0;
    int length = 0;
    while (grapheme.find() && (length += length(grapheme.group())) <= most) {
      end = grapheme.end();
    }
    return text.substring(0, end).stripTrailing();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
