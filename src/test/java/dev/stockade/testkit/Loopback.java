package dev.stockade.testkit;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** The Vert.x instance of the tests' own clients, and free ports for their servers. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";
  public static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));

  // Test JVMs that run side by side each have a range of their own.
  private static final int PORTS_PER_FORK = 5_000;
  private static final int FIRST_PORT = 10_000 + Integer.getInteger("fork", 0) % 4 * PORTS_PER_FORK;
  private static final Set<Integer> handedOut = ConcurrentHashMap.newKeySet();

  private Loopback() {}

  /**
   * Below the ephemeral range, so that no outgoing connection takes it while its server is down.
   */
  public static int freePort() {
    while (true) {
      int port = FIRST_PORT + ThreadLocalRandom.current().nextInt(PORTS_PER_FORK);
      if (handedOut.add(port) && isFree(port)) {
        return port;
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
