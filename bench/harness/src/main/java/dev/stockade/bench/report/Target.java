package dev.stockade.bench.report;

import java.util.List;

/** A figure and the bound that it has to keep to. */
public record Target(String name, double measured, Bound bound, double limit) {
  /** The side of the limit that is good. */
  public enum Bound {
    AT_LEAST,
    AT_MOST
  }

  public static Target atLeast(double limit, String name, double measured) {
    return new Target(name, measured, Bound.AT_LEAST, limit);
  }

  public static Target atMost(double limit, String name, double measured) {
    return new Target(name, measured, Bound.AT_MOST, limit);
  }

  public static Table table(List<Target> targets) {
    Table table = new Table("Target", "Wanted", "Measured", "Result");
    for (Target target : targets) {
      String side = target.bound == Bound.AT_LEAST ? "at least " : "at most ";
      table.add(
          target.name,
          side + target.format(target.limit),
          target.format(target.measured),
          target.verdict());
    }
    return table;
  }

  String verdict() {
    if (bound == Bound.AT_LEAST ? measured >= limit : measured <= limit) {
      return "met";
    }
    return limit == 0
        ? "missed"
        : "missed by " + Table.decimal(100 * Math.abs(measured / limit - 1), 1) + "%";
  }

  private String format(double value) {
    return limit == 0 || limit >= 100 ? Table.whole(value) : Table.decimal(value, 2);
  }
}
