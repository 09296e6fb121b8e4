package dev.stockade.http;

/** Where the process is in its life. Any thread may read or change it. */
public final class Health {
  private volatile boolean started;
  private volatile boolean stopping;

  public void started() {
    started = true;
  }

  public void stopping() {
    stopping = true;
  }

  /** A later Redis outage does not count: it would take every pod out at once. */
  public boolean isReady() {
    return started && !stopping;
  }

  public boolean isStopping() {
    return stopping;
  }
}
