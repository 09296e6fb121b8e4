package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;

/** Metrics in Prometheus's text format, by series: a name with its labels, as they are printed. */
public record Scrape(Map<String, Double> series) {
  public static Scrape of(Api api) {
    return of(api.get("/metrics").expect("200").body());
  }

  public static Scrape of(String text) {
    return new Scrape(
        text.lines()
            .filter(line -> !line.startsWith("#"))
            .collect(
                Collectors.toMap(
                    line -> line.substring(0, line.lastIndexOf(' ')),
                    line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))));
  }

  public double value(String name) {
    assertThat(series).containsKey(name);
    return series.get(name);
  }
}
