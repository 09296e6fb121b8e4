package dev.stockade.testkit;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;

/** The Vert.x instance of the tests' own clients, and where their servers listen. */
public final class Loopback {
  public static final String HOST = Ports.HOST;
  public static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));

  private Loopback() {}

  public static int freePort() {
    return Ports.free();
  }
}
