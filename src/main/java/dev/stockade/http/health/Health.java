package dev.stockade.http.health;

import org.jspecify.annotations.Nullable;

/** Where the process is in its life. Any thread may read or change it. */
public final class Health implements HealthRoutes.Readiness {
  private volatile boolean started;
  private volatile boolean stopping;

  public void started() {
    started = true;
  }

  public void stopping() {
    stopping = true;
  }

  /** A later Redis outage does not count: it would take every pod out at once. */
  @Override
  public @Nullable String whyUnready() {
    if (stopping) {
      return "The service is stopping.";
    }
    return started ? null : "The service is starting, or Redis has not yet answered: see the log.";
  }

  public boolean isStopping() {
    return stopping;
  }
}
