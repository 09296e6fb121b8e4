package dev.stockade.redis.connection;

/** Where a Redis server listens. */
public record Address(String host, int port) {
  /** Reads {@code host:port}, as Redis prints it: an IPv6 host may come without brackets. */
  public static Address parse(String text) {
    int colon = text.lastIndexOf(':');
    return new Address(text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
  }

  boolean isNumeric() {
    return host.contains(":") || host.matches("[\\d.]+");
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
