package dev.stockade.bench.speed;

/** One turn under load. The costs are per answer that counted. */
record Sample(
    double perSecond, double p50Millis, double p99Millis, double jvmMicros, double redisMicros) {}
