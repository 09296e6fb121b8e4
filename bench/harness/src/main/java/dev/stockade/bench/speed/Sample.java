package dev.stockade.bench.speed;

/** One turn under load. The costs are per answer that counted. */
record Sample(
    double perSecond,
    double p50Millis,
    double p99Millis,
    double jvmMicros,
    double redisMicros,
    double redisBytes) {
  /** The rows for two ways of making purchases. */
  static Comparison<Sample> costs(Comparison<Sample> both) {
    return both.row("Purchases/s", 0, Sample::perSecond)
        .row("JVM µs each", 1, Sample::jvmMicros)
        .row("Redis µs each", 1, Sample::redisMicros)
        .row("p99 ms", 1, Sample::p99Millis);
  }

  /** The rows for answers that store nothing, beside the HTTP ceiling. */
  static Comparison<Sample> besideCeiling(Comparison<Sample> both) {
    return both.row("Answers/s", 0, Sample::perSecond)
        .row("JVM µs each", 1, Sample::jvmMicros)
        .rowOfFirst("Redis µs each", 1, Sample::redisMicros)
        .row("p99 ms", 1, Sample::p99Millis);
  }
}
