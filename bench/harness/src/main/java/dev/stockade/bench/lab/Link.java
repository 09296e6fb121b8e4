package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A TCP relay in front of Redis. It lets a fault land on an exact command, with no hook in the
 * service that sends it, and it can put Redis far away.
 */
public final class Link {
  /** Holds back the first data that matches, and all that follows on its connection. */
  public static final class Trap {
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

    public boolean isSprung() {
      return sprung;
    }

    public void release() {
      released.complete(true);
    }
  }

  private final ServerSocket listener =
      Unchecked.get(() -> new ServerSocket(0, 512, InetAddress.getLoopbackAddress()));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ScheduledExecutorService late = Executors.newSingleThreadScheduledExecutor();
  private volatile int redisPort;
  private volatile @Nullable Trap trap;
  private volatile boolean muted;
  private volatile Duration delay = Duration.ZERO;

  public Link(Lab lab, int redisPort) {
    this.redisPort = redisPort;
    lab.onClose(
        () -> {
          Unchecked.run(listener::close);
          threads.shutdown();
          late.shutdownNow();
        });
    threads.execute(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Sets a trap on the way to Redis. */
  public Trap trap(Predicate<String> matches) {
    Trap set = new Trap(matches);
    trap = set;
    return set;
  }

  /** From now on nothing gets through, though the connections stay open. */
  public void mute() {
    muted = true;
  }

  /** From now on Redis's replies take so much longer, however many are under way. */
  public void delay(Duration roundTrip) {
    delay = roundTrip;
  }

  /**
   * Sends new connections to another server, as a managed Redis's address does after a failover.
   */
  public void redirect(int newRedisPort) {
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

  private void writeLate(Socket to, byte[] data) {
    Runnable write = () -> Unchecked.run(() -> to.getOutputStream().write(data));
    var unused = late.schedule(write, delay.toNanos(), TimeUnit.NANOSECONDS);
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
          if (muted) {
            continue;
          }
          if (toRedis || delay.isZero()) {
            to.getOutputStream().write(data, 0, length);
          } else {
            writeLate(to, Arrays.copyOf(data, length));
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
