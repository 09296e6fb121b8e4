package dev.stockade.csv;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the column {@code uses}: {@code floor}, or {@code sock*2+box}. */
final class Uses {
  private static final Pattern COUNTED = Pattern.compile("(.+)\\*\\s*(\\d+)");

  /** Each SKU of the file, with its cell in this column. */
  private final Map<String, String> cells;

  Uses(Map<String, String> cells) {
    this.cells = cells;
  }

  Cart read(String field, String cell) {
    if (cell.isEmpty()) {
      return Cart.EMPTY;
    }
    // A SKU may itself hold a plus sign.
    String[] parts =
        cells.containsKey(cell) ? new String[] {cell} : cell.split("\\+", Limits.USED_ITEMS + 1);
    if (parts.length > Limits.USED_ITEMS) {
      throw new InvalidInputException(field, "names more than " + Limits.USED_ITEMS + " items.");
    }
    List<Cart.Line> lines = new ArrayList<>();
    for (String part : parts) {
      if (part.isBlank()) {
        throw new InvalidInputException(field, "must look like floor or sock*2+box.");
      }
      lines.add(checked(field, line(field, Skus.composed(field, part.strip()))));
    }
    return Cart.merging(lines);
  }

  private Cart.Line line(String field, String part) {
    Matcher counted = COUNTED.matcher(part);
    if (cells.containsKey(part) || !counted.matches()) {
      return new Cart.Line(part, 1);
    }
    return new Cart.Line(
        counted.group(1).strip(),
        Limits.wholeNumber(field + " has a quantity that", counted.group(2), 1, Limits.QUANTITY));
  }

  private Cart.Line checked(String field, Cart.Line line) {
    String itsOwn = cells.get(line.sku());
    if (itsOwn == null) {
      throw new InvalidInputException(
          field, "names " + Row.quote(line.sku()) + ", which is no item of this file.");
    }
    if (!itsOwn.isEmpty()) {
      throw new InvalidInputException(
          field, "names " + Row.quote(line.sku()) + ", which uses an item itself.");
    }
    return line;
  }
}
