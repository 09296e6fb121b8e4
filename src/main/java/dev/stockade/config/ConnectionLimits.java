package dev.stockade.config;

import java.time.Duration;

/**
 * What one event loop lets the connections of one port use.
 *
 * @param mostBytes the memory for them and their unfinished requests
 * @param headTimeout how long a request's line and headers may take, from their first byte
 * @param mustSpeakAtOnce whether a new connection's first head is timed from its opening instead
 */
public record ConnectionLimits(
    int mostConnections, long mostBytes, Duration headTimeout, boolean mustSpeakAtOnce) {

  /** The limits of each port. */
  public record ByPort(
      ConnectionLimits main, ConnectionLimits management, ConnectionLimits ofPublic) {}
}
