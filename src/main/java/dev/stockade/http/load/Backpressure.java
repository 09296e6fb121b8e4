package dev.stockade.http.load;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.stockade.http.route.Reply;
import dev.stockade.http.socket.Sockets;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one event loop's large answers at their readers' pace, counts the memory that they hold,
 * and cuts off readers who stall.
 */
public final class Backpressure {
  /** The most that is handed to a socket at once. */
  static final int SLICE = 32 * 1024;

  private static final Logger log = LoggerFactory.getLogger(Backpressure.class);
  private static final long PATIENCE_WHEN_SHORT_OF_MEMORY = SECONDS.toNanos(1);
  private static final long BETWEEN_LOG_LINES = SECONDS.toNanos(1);
  // Netty's high water mark, and the answer that passed it.
  private static final int BACKLOG_OF_A_FULL_SOCKET = 64 * 1024 + SLICE;
  // Netty runs all its tasks before it looks at sockets again, so writing has to stop for a timer.
  private static final int SLICES_PER_MILLISECOND = 16;

  private record Backlog(long since, int bytes) {}

  private final Vertx vertx;
  private final UnsentBytes unsent;
  private final long stallTimeout;
  // The connections whose socket has yet to take something, longest first.
  private final Map<HttpConnection, Backlog> behind = new LinkedHashMap<>();
  // One buffer can be on its way to many readers, and counts once.
  private final IdentityHashMap<Buffer, Integer> holders = new IdentityHashMap<>();
  private final Queue<Runnable> writesPutOff = new ArrayDeque<>();
  private int slicesLeft = SLICES_PER_MILLISECOND;
  private int cutOffUnlogged;
  private @Nullable Object lastCutOff;
  private long nextLogLine = System.nanoTime();

  public Backpressure(Vertx vertx, UnsentBytes unsent, Duration stallTimeout) {
    this.vertx = vertx;
    this.unsent = unsent;
    this.stallTimeout = stallTimeout.toNanos();
  }

  /** Whether an answer can be written in one go. Any other goes through {@link #send}. */
  public static boolean isSmall(Reply reply) {
    return reply.rest() == null && reply.body().length() <= SLICE;
  }

  /**
   * Sends the body of a reply whose head has been put, and answers its status. If it cannot finish,
   * it closes the connection and answers the problem.
   */
  public Future<Reply> send(HttpServerRequest request, Reply reply) {
    return new Transmission(this, request, reply).start();
  }

  /** Holds back the request of a client that pipelines, until it has read its earlier answers. */
  public void whenCaughtUp(HttpServerRequest request, Handler<HttpServerRequest> handler) {
    if (!request.response().writeQueueFull()) {
      handler.handle(request);
      return;
    }
    HttpConnection connection = request.connection();
    request.pause();
    request
        .response()
        .closeHandler(closed -> caughtUp(connection))
        .drainHandler(
            drained -> {
              request.response().drainHandler(null).closeHandler(null);
              caughtUp(connection);
              handler.handle(request);
              request.resume();
            });
    fellBehind(connection, BACKLOG_OF_A_FULL_SOCKET);
  }

  /** Cuts off those who have stalled. Call it every so often. */
  public void review() {
    long now = System.nanoTime();
    while (!behind.isEmpty()
        && now - behind.values().iterator().next().since()
            >= (isFull() ? PATIENCE_WHEN_SHORT_OF_MEMORY : stallTimeout)) {
      cutOffTheLongestBehind();
    }
    if (cutOffUnlogged > 0 && now - nextLogLine >= 0) {
      log.warn(
          "Cut off clients that had stopped reading their answers: {}, the last from {}",
          cutOffUnlogged,
          lastCutOff);
      cutOffUnlogged = 0;
      nextLogLine = now + BETWEEN_LOG_LINES;
    }
  }

  /** Whether heavy reads must wait for memory. */
  boolean isFull() {
    return unsent.isHalfUsed();
  }

  void hold(Buffer buffer, long bytesBeside) {
    boolean isNew = holders.merge(buffer, 1, Integer::sum) == 1;
    unsent.add(bytesBeside + (isNew ? buffer.length() : 0));
    while (unsent.isUsedUp() && !behind.isEmpty()) {
      cutOffTheLongestBehind();
    }
  }

  void release(Buffer buffer, long bytesBeside) {
    boolean isLast =
        holders.compute(buffer, (same, count) -> count == 1 ? null : count - 1) == null;
    unsent.add(-bytesBeside - (isLast ? buffer.length() : 0));
  }

  /** Runs a write of one slice, now or as soon as other work has had its chance. */
  void inTurn(Runnable write) {
    if (slicesLeft == 0) {
      writesPutOff.add(write);
      return;
    }
    if (--slicesLeft == 0) {
      vertx.setTimer(1, id -> writeMore());
    }
    write.run();
  }

  void fellBehind(HttpConnection connection, int bytes) {
    caughtUp(connection);
    behind.put(connection, new Backlog(System.nanoTime(), bytes));
    unsent.add(bytes);
  }

  void caughtUp(HttpConnection connection) {
    Backlog backlog = behind.remove(connection);
    if (backlog != null) {
      unsent.add(-backlog.bytes());
    }
  }

  private void writeMore() {
    slicesLeft = SLICES_PER_MILLISECOND;
    while (slicesLeft > 0 && !writesPutOff.isEmpty()) {
      inTurn(writesPutOff.remove());
    }
  }

  // Its pending write fails at once, which releases what its answer held.
  private void cutOffTheLongestBehind() {
    HttpConnection connection = behind.keySet().iterator().next();
    cutOffUnlogged++;
    lastCutOff = connection.remoteAddress();
    caughtUp(connection);
    Sockets.abort(connection);
  }
}
