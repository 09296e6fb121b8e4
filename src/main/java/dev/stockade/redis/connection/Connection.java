package dev.stockade.redis.connection;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.net.ssl.SSLException;

/**
 * One held, pipelining connection, with the command timeout that the client lacks. A command fails
 * with {@link ErrorReply} if the server said so, and otherwise because the connection is gone.
 */
public final class Connection {
  static final int MOST_PENDING = 32_768;
  private static final long TICK_MILLIS = 100;

  private final Vertx vertx;
  // A client of its own, since closing a connection only returns its socket to the pool.
  private final Redis client;
  private final RedisConnection socket;
  private final Deque<Promise<Response>> pending = new ArrayDeque<>();
  private final Promise<String> closed = Promise.promise();
  private final long watchdog;
  private final long silenceMillis;
  private long lastTick = System.nanoTime();
  private long silentNanos;

  Connection(Vertx vertx, Redis client, RedisConnection socket, long silenceMillis) {
    this.vertx = vertx;
    this.client = client;
    this.socket = socket;
    this.silenceMillis = silenceMillis;
    watchdog = vertx.setPeriodic(TICK_MILLIS, id -> watch());
    socket.exceptionHandler(cause -> close(describe(cause)));
    socket.endHandler(end -> close("the connection was closed"));
  }

  private void watch() {
    long now = System.nanoTime();
    // A tick that is late means that this process stood still, which is not the server's fault. The
    // ticks that were missed then follow in a burst, and add next to nothing.
    long listened = Math.min(now - lastTick, MILLISECONDS.toNanos(2 * TICK_MILLIS));
    lastTick = now;
    silentNanos = pending.isEmpty() ? 0 : silentNanos + listened;
    if (silentNanos > MILLISECONDS.toNanos(silenceMillis)) {
      close("no reply in " + silenceMillis + " ms");
    }
  }

  /** Gives the server something to answer, unless it already owes a reply. */
  public void pingIfIdle() {
    if (pending.isEmpty()) {
      send(Request.cmd(Command.PING));
    }
  }

  public Future<Response> send(Request request) {
    if (!isOpen()) {
      return Future.failedFuture(closed.future().result());
    }
    if (pending.size() >= MOST_PENDING) {
      return Future.failedFuture(new ErrorReply("BUSY Too many commands await a reply"));
    }
    Promise<Response> reply = Promise.promise();
    pending.add(reply);
    socket.send(request).onComplete(result -> answer(reply, result));
    return reply.future();
  }

  private void answer(Promise<Response> reply, AsyncResult<Response> result) {
    if (result.failed() && !isErrorReply(result.cause())) {
      close(describe(result.cause()));
    } else if (pending.remove(reply)) {
      silentNanos = 0;
      reply.complete(
          result.result(), result.failed() ? new ErrorReply(describe(result.cause())) : null);
    }
  }

  // The client reports a lost connection in the same type as a server's error.
  private static boolean isErrorReply(Throwable cause) {
    return cause instanceof Response && !describe(cause).equals("CONNECTION_CLOSED");
  }

  public static String describe(Throwable cause) {
    String message = requireNonNullElse(cause.getMessage(), cause.toString());
    // Only its cause says what was wrong with a TLS handshake.
    return cause instanceof SSLException && cause.getCause() != null
        ? message + ": " + cause.getCause().getMessage()
        : message;
  }

  /** Takes what no command waits for: a subscription's confirmation and its messages. */
  public void onMessage(Handler<Response> handler) {
    socket.handler(handler);
  }

  public boolean isOpen() {
    return !closed.future().isComplete();
  }

  /** Completes with the reason when the connection ends. */
  public Future<String> closed() {
    return closed.future();
  }

  public void close(String reason) {
    if (closed.tryComplete(reason)) {
      vertx.cancelTimer(watchdog);
      client.close();
      while (!pending.isEmpty()) {
        pending.remove().fail(reason);
      }
    }
  }
}
