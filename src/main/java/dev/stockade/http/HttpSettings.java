package dev.stockade.http;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the HTTP side listens and whom it admits. With no keys, every route is open.
 *
 * @param anyHost whether an open service answers to any Host header, not only to loopback ones
 */
public record HttpSettings(
    String host,
    int port,
    @Nullable Integer managementPort,
    List<String> shopKeys,
    List<String> adminKeys,
    boolean anyHost,
    Duration requestTimeout,
    Duration idleTimeout,
    int maxInFlight) {

  /** Judged by its spelling alone: a name that merely resolves to loopback may be an attacker's. */
  public static boolean isLoopback(String host) {
    return Guard.LOOPBACK.matcher(host).matches();
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
