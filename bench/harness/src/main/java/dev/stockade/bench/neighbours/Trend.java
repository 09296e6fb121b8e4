package dev.stockade.bench.neighbours;

import dev.stockade.bench.report.Spread;
import java.util.List;

/** A kind of memory early and late in a soak, in MiB. */
record Trend(double early, double late) {
  private static final double TOLERATED_SHARE = 0.1;
  private static final double TOLERATED_MEBIBYTES = 8;

  /** The medians of the second quarter and of the last. In the first, pools are still filling. */
  static Trend of(List<Double> samples) {
    int quarter = samples.size() / 4;
    return new Trend(
        median(samples.subList(quarter, 2 * quarter)),
        median(samples.subList(samples.size() - quarter, samples.size())));
  }

  boolean isFlat() {
    return late <= early * (1 + TOLERATED_SHARE) + TOLERATED_MEBIBYTES;
  }

  private static double median(List<Double> samples) {
    return Spread.of(samples.stream().mapToDouble(Double::doubleValue)).median();
  }
}
