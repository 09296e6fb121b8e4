package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.report.Table;

/** A table of long jobs. Purchases wait for as long as one of a job's calls to Redis lasts. */
record Timings(Table table) {
  Timings(String heading) {
    this(
        new Table(
            heading,
            "Seconds",
            "Longest Redis call, ms",
            "Calls over " + Timing.SLOW_MILLIS + " ms"));
  }

  Timings add(String job, Timing timing) {
    table.add(
        job,
        Table.decimal(timing.seconds(), 1),
        Table.decimal(timing.longestCallMillis(), 1),
        Table.whole((double) timing.slowCalls()));
    return this;
  }
}
