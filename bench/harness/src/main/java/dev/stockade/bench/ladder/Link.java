package dev.stockade.bench.ladder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A TCP relay in front of Redis. It lets a fault land on an exact command, with no hook in the
 * service that sends it.
 */
final class Link {
  /** Holds back the first data that matches, and all that follows on its connection. */
  static final class Trap {
    private final Predicate<String> matches;
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private volatile boolean sprung;

    private Trap(Predicate<String> matches) {
      this.matches = matches;
    }

    private synchronized boolean springsOn(byte[] data, int length) {
      if (sprung || !matches.test(new String(data, 0, length, ISO_8859_1))) {
        return false;
      }
      sprung = true;
      return true;
    }

    boolean isSprung() {
      return sprung;
    }

    void release() {
      released.complete(true);
    }
  }

  private final ServerSocket listener =
      Unchecked.get(() -> new ServerSocket(0, 512, InetAddress.getLoopbackAddress()));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile int redisPort;
  private volatile @Nullable Trap trap;
  private volatile boolean muted;

  Link(Lab lab, int redisPort) {
    this.redisPort = redisPort;
    lab.onClose(
        () -> {
          Unchecked.run(listener::close);
          threads.shutdown();
        });
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Sets a trap on the way to Redis. */
  Trap trap(Predicate<String> matches) {
    Trap set = new Trap(matches);
    trap = set;
    return set;
  }

  /** From now on nothing gets through, though the connections stay open. */
  void mute() {
    muted = true;
  }

  /**
   * Sends new connections to another server, as a managed Redis's address does after a failover.
   */
  void redirect(int newRedisPort) {
    redisPort = newRedisPort;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        threads.execute(() -> relay(client));
      }
    } catch (IOException closed) {
      // The lab has closed the listener.
    }
  }

  private void relay(Socket client) {
    try (client;
        Socket redis = new Socket(InetAddress.getLoopbackAddress(), redisPort)) {
      client.setTcpNoDelay(true);
      redis.setTcpNoDelay(true);
      CompletableFuture<Void> replies =
          CompletableFuture.runAsync(() -> copy(redis, client, false), threads);
      copy(client, redis, true);
      replies.join();
    } catch (IOException redisIsDown) {
      // The client sees its connection close.
    }
  }

  /** Ends only its own direction, so that a dead client's last command still reaches Redis. */
  private void copy(Socket from, Socket to, boolean toRedis) {
    byte[] data = new byte[64 * 1024];
    try {
      try {
        for (int length; (length = from.getInputStream().read(data)) > 0; ) {
          Trap set = trap;
          if (toRedis && set != null && set.springsOn(data, length)) {
            set.released.join();
          }
          if (!muted) {
            to.getOutputStream().write(data, 0, length);
          }
        }
      } finally {
        to.shutdownOutput();
      }
    } catch (IOException peerDied) {
      // Which is what the trials are for.
    }
  }
}
