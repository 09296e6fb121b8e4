package dev.stockade.testkit;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Ports of loopback that stay a JVM's own until it exits, even while their server is down. */
public final class Ports {
  public static final String HOST = "127.0.0.1";

  // Below the ephemeral range, so that no outgoing connection takes one.
  private static final int FIRST = 10_000;
  private static final int END = 32_000;

  /** JVMs keep apart by locking byte N of one file for port N. */
  private static final FileChannel CLAIMS = openClaims();

  private static final Map<Integer, FileLock> claimed = new HashMap<>();

  private Ports() {}

  public static int free() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, END);
      if (claim(port)) {
        return port;
      }
    }
  }

  public static boolean isOpen(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }

  static synchronized boolean claim(int port) {
    try {
      FileLock lock = claimed.containsKey(port) ? null : CLAIMS.tryLock(port, 1, false);
      if (lock == null) {
        return false;
      }
      claimed.put(port, lock);
      return canBind(port);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean canBind(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  private static FileChannel openClaims() {
    String name = "stockade-test-ports-" + System.getProperty("user.name");
    try {
      return FileChannel.open(Path.of(System.getProperty("java.io.tmpdir"), name), CREATE, WRITE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
