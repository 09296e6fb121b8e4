package dev.stockade.http.socket;

import dev.stockade.config.ConnectionLimits;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.metrics.Metrics;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the connections of one port on one event loop within their {@link ConnectionLimits}. To
 * make room it closes the one that has been idle or unfinished for longest, so a newcomer always
 * gets in. When it is memory that is short, those with outsized heads go first. It never closes one
 * whose request is being worked on.
 */
public final class ConnectionLimiter {
  private static final Logger log = LoggerFactory.getLogger(ConnectionLimiter.class);
  private static final int BYTES_OF_A_CONNECTION = 4 * 1024;
  // Several times what a browser's head costs.
  private static final int OUTSIZED = 16 * 1024;
  private static final long REVIEW_MILLIS = 100;
  private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(10);

  private final String port;
  private final ConnectionLimits limits;
  private final HttpServerOptions options;
  private final Runnable countEviction;
  private final Runnable countTimeout;
  private final IdentityHashMap<HttpConnection, Connection> open = new IdentityHashMap<>();
  // Those that wait for their client, longest first.
  private final Set<Connection> waiting = new LinkedHashSet<>();
  // Those of them whose heads are outsized.
  private final Set<Connection> outsized = new LinkedHashSet<>();
  // Earliest deadline first.
  private final Map<Connection, Deadline> unfinishedHeads = new LinkedHashMap<>();
  private long bytes;
  private int evictedUnlogged;
  private Deadline nextLogLine = Deadline.in(Duration.ZERO);

  /** {@code port} is its name in the log. */
  public ConnectionLimiter(
      String port, ConnectionLimits limits, HttpServerOptions options, Metrics metrics) {
    this.port = port;
    this.limits = limits;
    this.options = options;
    countEviction =
        metrics.counter(
            "stockade.connections.evicted", "Idle or unfinished connections closed to make room");
    countTimeout =
        metrics.counter(
            "stockade.connections.timed.out", "Connections closed for a head that came too slowly");
  }

  /** A server whose connections are limited. It does not listen yet. */
  public HttpServer newServer(Vertx vertx, Handler<HttpServerRequest> router) {
    vertx.setPeriodic(REVIEW_MILLIS, id -> review());
    return vertx
        .createHttpServer(options)
        .requestHandler(
            request -> {
              dispatched(request.connection());
              router.handle(request);
            })
        // Whatever else goes wrong with a connection is its client's problem.
        .connectionHandler(
            connection -> add(connection.exceptionHandler(OutOfMemory::exitIfItCaused)))
        .exceptionHandler(OutOfMemory::exitIfItCaused);
  }

  private void add(HttpConnection accepted) {
    Connection connection = new Connection(accepted);
    ChannelHandlerContext socket = connection.socket;
    AcceptThrottle.addOnce(socket.channel().parent());
    socket
        .pipeline()
        .replace(
            HttpRequestDecoder.class,
            "httpDecoder",
            new MeteredDecoder(options.getHttp1Config(), connection));
    accepted.closeHandler(closed -> connection.forget());
    open.put(accepted, connection);
    waiting.add(connection);
    if (limits.mustSpeakAtOnce()) {
      connection.headUnfinished();
    }
    connection.holds(0, 0);
  }

  /** Notes that a request has left its connection's queue of pipelined ones. */
  private void dispatched(HttpConnection of) {
    Connection connection = open.get(of);
    if (connection != null) {
      connection.queued--;
      connection.weigh();
    }
  }

  /** Protects a connection, from when its request has arrived whole until {@link #workEnded}. */
  public void workBegan(HttpConnection of) {
    Connection connection = open.get(of);
    if (connection != null) {
      connection.working++;
      waiting.remove(connection);
      outsized.remove(connection);
    }
  }

  public void workEnded(HttpConnection of) {
    Connection connection = open.get(of);
    if (connection != null && --connection.working == 0) {
      waiting.add(connection);
      connection.weigh();
    }
  }

  /** Closes those whose head is overdue. */
  private void review() {
    unfinishedHeads.entrySet().stream()
        .takeWhile(head -> head.getValue().remainingMillis() <= 0)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(Connection::headOverdue);
    if (evictedUnlogged > 0 && nextLogLine.remainingMillis() <= 0) {
      log.warn(
          "The {} port is at its limit of connections or their memory. Closed the oldest idle or unfinished: {}",
          port,
          evictedUnlogged);
      evictedUnlogged = 0;
      nextLogLine = Deadline.in(BETWEEN_LOG_LINES);
    }
  }

  private void makeRoom() {
    while ((open.size() > limits.mostConnections() || bytes > limits.mostBytes())
        && !waiting.isEmpty()) {
      evictedUnlogged++;
      countEviction.run();
      boolean shortOfMemory = bytes > limits.mostBytes();
      (shortOfMemory && !outsized.isEmpty() ? outsized : waiting).iterator().next().close();
    }
  }

  /** One connection, and an estimate of the memory that it holds. */
  final class Connection {
    private final HttpConnection connection;
    private final ChannelHandlerContext socket;
    private boolean closed;
    private int working;
    // Requests that are decoded and wait behind another.
    private int queued;
    private long heaviestHead;
    private long buffered;
    private long weight;

    private Connection(HttpConnection connection) {
      this.connection = connection;
      socket = Sockets.of(connection);
    }

    /** Starts the head's deadline. More bytes of the same head gain it nothing. */
    void headUnfinished() {
      if (!closed && !unfinishedHeads.containsKey(this)) {
        unfinishedHeads.put(this, Deadline.in(limits.headTimeout()));
        becomeNewest();
      }
    }

    void headFinished() {
      queued++;
      unfinishedHeads.remove(this);
      becomeNewest();
    }

    /** Reports the memory of the latest request's head, and of bytes that wait for more. */
    void holds(long head, long buffered) {
      heaviestHead = Math.max(heaviestHead, head);
      this.buffered = buffered;
      weigh();
    }

    private void weigh() {
      if (closed) {
        return;
      }
      long heads = heaviestHead * Math.max(1, queued);
      if (heads > OUTSIZED && working == 0) {
        outsized.add(this);
      }
      bytes -= weight;
      weight = BYTES_OF_A_CONNECTION + heads + buffered + unsent();
      bytes += weight;
      makeRoom();
    }

    private long unsent() {
      Channel channel = socket.channel();
      return channel.config().getWriteBufferHighWaterMark() - channel.bytesBeforeUnwritable();
    }

    private void becomeNewest() {
      if (waiting.remove(this)) {
        waiting.add(this);
      }
    }

    private void headOverdue() {
      if (working > 0 || queued > 0) {
        // We have stopped reading until the requests before it are answered.
        unfinishedHeads.remove(this);
        headUnfinished();
      } else {
        countTimeout.run();
        close();
      }
    }

    // HttpConnection.close would wait for a reader who has stalled.
    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
    private void close() {
      forget();
      if (!socket.channel().isOpen()) {
        return;
      }
      // Netty would free the decoder only after it has read from every other ready socket.
      socket.pipeline().replace(MeteredDecoder.class, "discard", new Discard());
      socket.close();
    }

    private void forget() {
      if (!closed) {
        closed = true;
        bytes -= weight;
        open.remove(connection);
        waiting.remove(this);
        outsized.remove(this);
        unfinishedHeads.remove(this);
      }
    }
  }

  private static final class Discard extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext socket, Object unwanted) {
      ReferenceCountUtil.release(unwanted);
    }
  }
}
