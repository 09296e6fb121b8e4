package dev.stockade.http;

import dev.stockade.config.HttpSettings;
import dev.stockade.http.health.Health;
import dev.stockade.http.health.HealthRoutes;
import dev.stockade.http.join.PublicSales;
import dev.stockade.http.load.Admission;
import dev.stockade.http.load.Pacer;
import dev.stockade.http.load.UnsentBytes;
import dev.stockade.lock.Locks;
import dev.stockade.metrics.Metrics;
import dev.stockade.pass.PassVerifier;
import dev.stockade.tracing.Tracing;
import io.vertx.core.Vertx;

/** What all HTTP verticles of a process have in common. */
public record HttpShared(
    HttpSettings settings,
    String hostName,
    Health health,
    Admission admission,
    Pacer pacer,
    UnsentBytes unsent,
    Metrics metrics,
    PassVerifier passes,
    PublicSales publicSales,
    Locks locks,
    Tracing tracing) {
  public static HttpShared of(
      Vertx vertx,
      HttpSettings settings,
      String hostName,
      Health health,
      Metrics metrics,
      PassVerifier passes,
      Locks locks,
      Tracing tracing) {
    return new HttpShared(
        settings,
        hostName,
        health,
        new Admission(settings.maxInFlight(), metrics),
        new Pacer(vertx),
        new UnsentBytes(settings.maxUnsentBytes(), metrics),
        metrics,
        passes,
        new PublicSales(),
        locks,
        tracing);
  }

  HealthRoutes healthRoutes() {
    return new HealthRoutes(health, metrics);
  }
}
