package dev.stockade.http;

import dev.stockade.http.health.Health;
import dev.stockade.http.health.HealthRoutes;
import dev.stockade.lock.Locks;
import dev.stockade.metrics.Metrics;

/** What all HTTP verticles of a process have in common. */
public record HttpShared(
    HttpSettings settings,
    String hostName,
    Health health,
    Admission admission,
    Metrics metrics,
    Locks locks) {
  HealthRoutes healthRoutes() {
    return new HealthRoutes(health, metrics);
  }
}
