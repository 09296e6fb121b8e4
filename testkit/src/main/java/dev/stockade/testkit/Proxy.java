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
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy to a port on loopback that can delay and cut connections. It tells its clients apart
 * by a marker: some text that they send, such as a command's name.
 */
public final class Proxy implements AutoCloseable {
  private static final int GREETING_LENGTH = 512;

  private record Trap(String marker, CompletableFuture<Void> sprung) {}

  /** Holds back the first request that matches, and all that follows on its connection. */
  public static final class Stall {
    private final Predicate<String> matches;
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final AtomicBoolean begun = new AtomicBoolean();

    private Stall(Predicate<String> matches) {
      this.matches = matches;
    }

    public boolean hasBegun() {
      return begun.get();
    }

    public void release() {
      released.complete(true);
    }

    private void awaitPassage(String request) {
      if (!hasBegun() && matches.test(request) && begun.compareAndSet(false, true)) {
        released.join();
      }
    }
  }

  private volatile int target;
  private volatile @Nullable Stall stall;
  private final ScheduledExecutorService delayer =
      Executors.newSingleThreadScheduledExecutor(Proxy::daemon);
  private final ServerSocket listener;
  private final Set<Line> lines = ConcurrentHashMap.newKeySet();
  private final Set<String> heldMarkers = new HashSet<>();
  private @Nullable Trap trap;
  private volatile UnaryOperator<String> rewriting = UnaryOperator.identity();
  private volatile Duration replyDelay = Duration.ZERO;
  private @Nullable Pattern counted;
  private long longestBurst;

  public Proxy(int targetPort) {
    this(Ports.free(), targetPort);
  }

  public Proxy(int port, int targetPort) {
    target = targetPort;
    try {
      listener = new ServerSocket(port, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String address() {
    return Ports.HOST + ":" + port();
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

  /** Lets a fault land on an exact request, with no hook in the program that sends it. */
  public Stall stall(Predicate<String> matches) {
    Stall next = new Stall(matches);
    stall = next;
    return next;
  }

  /** Sends new connections elsewhere, as a managed server's address does after a failover. */
  public void redirect(int targetPort) {
    target = targetPort;
  }

  /** Changes what clients send, as {@link String#replaceAll} does. */
  public void rewrite(String regex, String replacement) {
    rewriting = request -> request.replaceAll(regex, replacement);
  }

  /** Puts the server far away: each reply is this late, however many are under way. */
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
    delayer.shutdown();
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

  private interface Direction {
    void pass(String bytes) throws IOException, InterruptedException;
  }

  private final class Line {
    private final Socket client;
    private volatile @Nullable Socket server;
    private String greeting = "";
    private boolean held;
    private @Nullable Trap caught;
    private long burst;

    Line(Socket client) {
      this.client = client;
    }

    void open() {
      try {
        Socket opened = new Socket(InetAddress.getLoopbackAddress(), target);
        server = opened;
        opened.setTcpNoDelay(true);
        client.setTcpNoDelay(true);
        inBackground(() -> pump(opened, this::passReply));
        pump(client, request -> passRequest(request, opened));
      } catch (IOException serverIsDown) {
        close();
      }
    }

    private void pump(Socket from, Direction direction) {
      byte[] buffer = new byte[65_536];
      try {
        for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
          direction.pass(new String(buffer, 0, size, ISO_8859_1));
        }
        awaitPassage();
      } catch (IOException | InterruptedException | RejectedExecutionException ended) {
        // The other end learns of it as the line closes.
      } finally {
        close();
      }
    }

    private void passRequest(String request, Socket to) throws IOException, InterruptedException {
      inspect(request);
      Stall current = stall;
      if (current != null) {
        current.awaitPassage(request);
      }
      awaitPassage();
      to.getOutputStream().write(rewriting.apply(request).getBytes(ISO_8859_1));
    }

    private void passReply(String reply) throws IOException, InterruptedException {
      if (springTrap()) {
        throw new IOException("The connection is cut in place of this reply");
      }
      awaitPassage();
      Duration delay = replyDelay;
      if (delay.isZero()) {
        deliver(reply);
      } else {
        var unused = delayer.schedule(() -> deliver(reply), delay.toNanos(), TimeUnit.NANOSECONDS);
      }
    }

    private void deliver(String reply) {
      synchronized (Proxy.this) {
        burst = 0;
      }
      try {
        client.getOutputStream().write(reply.getBytes(ISO_8859_1));
      } catch (IOException clientIsGone) {
        // The line stays open, so that a dead client's last request still reaches the server.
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
    daemon(work).start();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "proxy");
    thread.setDaemon(true);
    return thread;
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Closed is all that was wanted.
    }
  }
}
