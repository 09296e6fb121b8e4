package dev.stockade.http;

/** Who can reach a port. */
public enum Audience {
  /** The shop, its staff and its monitoring. */
  SHOP,
  /** Anybody, and so nothing there names an instance. */
  PUBLIC
}
