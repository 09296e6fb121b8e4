package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer.Timing;

/** One number that a turn measured, with its row's title and the decimal places to show. */
record Figure(String title, int places, double value) {
  static Figure seconds(String title, double value) {
    return new Figure(title + ", s", 2, value);
  }

  static Figure longestCall(String title, Timing timing) {
    return new Figure(title + ": longest Redis call, ms", 1, timing.longestCallMillis());
  }
}
