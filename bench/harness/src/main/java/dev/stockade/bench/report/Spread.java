package dev.stockade.bench.report;

import java.util.stream.DoubleStream;

/** A median and its quartiles. */
public record Spread(double lower, double median, double upper) {
  public static Spread of(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return new Spread(quantile(sorted, 0.25), quantile(sorted, 0.5), quantile(sorted, 0.75));
  }

  /** Such as {@code 1.02 (0.97 to 1.08)}. */
  public String describe(int places) {
    return "%s (%s to %s)"
        .formatted(
            Table.decimal(median, places),
            Table.decimal(lower, places),
            Table.decimal(upper, places));
  }

  private static double quantile(double[] sorted, double share) {
    double position = share * (sorted.length - 1);
    double below = sorted[(int) Math.floor(position)];
    double above = sorted[(int) Math.ceil(position)];
    return below + (above - below) * (position - Math.floor(position));
  }
}
