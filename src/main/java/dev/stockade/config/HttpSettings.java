package dev.stockade.config;

import dev.stockade.auth.KeyRing;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the HTTP side listens and whom it admits. With no keys, every route is open.
 *
 * @param publicUrl where the public reaches the waiting page, with no slash at its end; or empty
 * @param anyHost whether an open service answers to any Host header, not only to loopback ones
 * @param stallTimeout how long a client may take none of an answer
 */
public record HttpSettings(
    String host,
    int port,
    @Nullable Integer managementPort,
    @Nullable Integer publicPort,
    String publicUrl,
    KeyRing keys,
    boolean anyHost,
    Duration requestTimeout,
    Duration idleTimeout,
    Duration stallTimeout,
    int maxInFlight,
    long maxUnsentBytes,
    ConnectionLimits.ByPort connections) {

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
