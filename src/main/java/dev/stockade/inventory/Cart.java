package dev.stockade.inventory;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Units of some items, with one line per SKU, in the order that the shop first named them. */
public record Cart(List<Line> lines) {
  public static final Cart EMPTY = new Cart(List.of());

  public record Line(String sku, long quantity) {}

  /** Adds up the lines that share a SKU. */
  public static Cart merging(List<Line> lines) {
    if (lines.size() == 1) {
      return new Cart(lines);
    }
    Map<String, Long> units = new LinkedHashMap<>();
    for (Line line : lines) {
      if (units.merge(line.sku(), line.quantity(), Long::sum) > Limits.QUANTITY) {
        throw new InvalidInputException(
            "items", "add up to a quantity above " + Limits.QUANTITY + " for " + line.sku());
      }
    }
    return new Cart(
        units.entrySet().stream().map(e -> new Line(e.getKey(), e.getValue())).toList());
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  /** Its lines and then another's, so a SKU may come twice. */
  List<Line> linesWith(Cart other) {
    return other.isEmpty() ? lines : Stream.concat(lines.stream(), other.lines.stream()).toList();
  }

  public long quantityOf(String sku) {
    for (Line line : lines) {
      if (line.sku().equals(sku)) {
        return line.quantity();
      }
    }
    return 0;
  }

  /** This cart, and then the others. */
  public List<Cart> withAlternatives(List<Cart> others) {
    return others.isEmpty()
        ? List.of(this)
        : Stream.concat(Stream.of(this), others.stream()).toList();
  }

  public long units() {
    return lines.stream().mapToLong(Line::quantity).sum();
  }

  /** The same units in an order that does not depend on how they were sent. */
  public Cart sorted() {
    return new Cart(lines.stream().sorted(Comparator.comparing(Line::sku)).toList());
  }
}
