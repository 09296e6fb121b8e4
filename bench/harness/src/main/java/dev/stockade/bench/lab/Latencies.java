package dev.stockade.bench.lab;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How each request of some {@link Arrivals} fared. */
public record Latencies(List<Timed> all) {
  /** One request. */
  public record Timed(int status, double millis) {}

  public static Latencies pooled(List<Latencies> runs) {
    return new Latencies(runs.stream().flatMap(run -> run.all.stream()).toList());
  }

  /** The time within which this percentage of them was answered. */
  public double millis(double percentage) {
    double[] sorted = all.stream().mapToDouble(Timed::millis).sorted().toArray();
    return sorted[(int) Math.ceil(sorted.length * percentage / 100 - 1e-9) - 1];
  }

  public long otherThan(int status) {
    return all.stream().filter(each -> each.status != status).count();
  }

  public Latencies expectOnly(int status) {
    if (otherThan(status) > 0) {
      throw new IllegalStateException(
          "Expected the status %d alone, but got %s"
              .formatted(
                  status,
                  all.stream()
                      .collect(
                          Collectors.groupingBy(
                              Timed::status, TreeMap::new, Collectors.counting()))));
    }
    return this;
  }
}
