package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A TCP proxy to a port on loopback that can delay and cut connections. It tells its clients apart
 * by a marker: some text that they send, such as a command's name.
 */
public final class Proxy implements AutoCloseable {
  private static final int GREETING_LENGTH = 512;

  private record Trap(String marker, CompletableFuture<Void> sprung) {}

  private final int target;
  private final ServerSocket listener;
  private final Set<Line> lines = ConcurrentHashMap.newKeySet();
  private final Set<String> heldMarkers = new HashSet<>();
  private Trap trap;
  private volatile UnaryOperator<String> rewriting = UnaryOperator.identity();
  private volatile Duration replyDelay = Duration.ZERO;
  private Pattern counted;
  private long longestBurst;

  public Proxy(int targetPort) {
    this(Loopback.freePort(), targetPort);
  }

  public Proxy(int port, int targetPort) {
    target = targetPort;
    try {
      listener = new ServerSocket(port, 128, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String address() {
    return Loopback.HOST + ":" + port();
  }

  public String url() {
    return "redis://" + address();
  }

  /** A partition: nothing passes either way, and nobody is told, until {@link #release}. */
  public void hold() {
    hold("");
  }

  /** Holds only the connections that began with the marker, or send it from now on. */
  public synchronized void hold(String marker) {
    heldMarkers.add(marker);
  }

  /** Delivers what was held, as a network would: even if its sender has hung up since. */
  public synchronized void release() {
    heldMarkers.clear();
    lines.forEach(line -> line.held = false);
    notifyAll();
  }

  /**
   * Lets the next request with the marker through, and cuts its connection in place of the reply.
   * Completes when that has happened.
   */
  public synchronized CompletableFuture<Void> cutReplyTo(String marker) {
    trap = new Trap(marker, new CompletableFuture<>());
    return trap.sprung();
  }

  /** Changes what clients send, as {@link String#replaceAll} does. */
  public void rewrite(String regex, String replacement) {
    rewriting = request -> request.replaceAll(regex, replacement);
  }

  /** Puts the server far away. */
  public void delayReplies(Duration delay) {
    replyDelay = delay;
  }

  /** Begins to count the requests with this marker, for {@link #longestBurst}. */
  public synchronized void count(String marker) {
    counted = Pattern.compile(marker, Pattern.LITERAL);
  }

  /** The most counted requests that one connection has sent with no reply in between. */
  public synchronized long longestBurst() {
    return longestBurst;
  }

  /** Closes every connection, and drops what was held of them. New ones are still accepted. */
  public void cut() {
    lines.forEach(Line::close);
  }

  @Override
  public void close() {
    closeQuietly(listener);
    cut();
    release();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Line line = new Line(listener.accept());
        lines.add(line);
        inBackground(line::open);
      } catch (IOException closed) {
        return;
      }
    }
  }

  private final class Line {
    private final Socket client;
    private volatile Socket server;
    private String greeting = "";
    private boolean held;
    private Trap caught;
    private long burst;

    Line(Socket client) {
      this.client = client;
    }

    void open() {
      try {
        server = new Socket(InetAddress.getLoopbackAddress(), target);
      } catch (IOException serverIsDown) {
        close();
        return;
      }
      inBackground(() -> pump(server, client, false));
      pump(client, server, true);
    }

    private void pump(Socket from, Socket to, boolean requests) {
      byte[] buffer = new byte[65_536];
      try {
        to.setTcpNoDelay(true);
        for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
          String bytes = new String(buffer, 0, size, ISO_8859_1);
          if (requests) {
            inspect(bytes);
            bytes = rewriting.apply(bytes);
          } else if (springTrap()) {
            return;
          } else {
            delayReply();
          }
          awaitPassage();
          to.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        }
        awaitPassage();
      } catch (IOException | InterruptedException ended) {
        // The other end learns of it as the line closes.
      } finally {
        close();
      }
    }

    private void inspect(String request) {
      synchronized (Proxy.this) {
        int room = GREETING_LENGTH - greeting.length();
        greeting += request.substring(0, Math.min(room, request.length()));
        held |= heldMarkers.stream().anyMatch(request::contains);
        if (trap != null && request.contains(trap.marker())) {
          caught = trap;
          trap = null;
        }
        if (counted != null) {
          burst += counted.matcher(request).results().count();
          longestBurst = Math.max(longestBurst, burst);
        }
      }
    }

    private void delayReply() throws InterruptedException {
      if (!replyDelay.isZero()) {
        Thread.sleep(replyDelay.toMillis());
      }
      synchronized (Proxy.this) {
        burst = 0;
      }
    }

    private boolean springTrap() {
      synchronized (Proxy.this) {
        return caught != null && caught.sprung().complete(null);
      }
    }

    private void awaitPassage() throws InterruptedException {
      synchronized (Proxy.this) {
        while (held || heldMarkers.stream().anyMatch(greeting::contains)) {
          Proxy.this.wait();
        }
      }
    }

    void close() {
      synchronized (Proxy.this) {
        held = false;
        lines.remove(this);
        Proxy.this.notifyAll();
        closeQuietly(client);
        if (server != null) {
          closeQuietly(server);
        }
      }
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "proxy");
    thread.setDaemon(true);
    thread.start();
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Closed is all that was wanted.
    }
  }
}
