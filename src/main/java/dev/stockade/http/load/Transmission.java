package dev.stockade.http.load;

import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.socket.Sockets;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** One large answer on its way. It writes a slice only when the socket has taken the one before. */
final class Transmission {
  private final Backpressure backpressure;
  private final HttpServerRequest request;
  private final HttpServerResponse response;
  private final Reply.@Nullable Rest rest;
  private final Reply sent;
  private final Promise<Reply> done = Promise.promise();
  private Buffer piece;
  private long heldByRest;
  private int written;
  private @Nullable Throwable breakOff;

  Transmission(Backpressure backpressure, HttpServerRequest request, Reply reply) {
    this.backpressure = backpressure;
    this.request = request;
    response = request.response();
    piece = reply.body();
    rest = reply.rest();
    sent = Reply.empty(reply.status());
  }

  Future<Reply> start() {
    if (rest == null) {
      response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(piece.length()));
    } else {
      response.setChunked(true);
    }
    if (request.method().equals(HttpMethod.HEAD)) {
      response.end();
      return Future.succeededFuture(sent);
    }
    hold();
    goOn();
    return done.future();
  }

  private void goOn() {
    if (written < piece.length()) {
      backpressure.inTurn(this::writeSlice);
    } else if (breakOff != null) {
      // What was written says so and must arrive, but the stream must not look complete.
      release();
      request.connection().close();
      done.complete(Problems.of(breakOff));
    } else if (rest != null && rest.hasNext()) {
      rest.next()
          .onComplete(
              this::goOnWith,
              cause -> {
                breakOff = cause;
                goOnWith(rest.apology());
              });
    } else {
      end();
    }
  }

  private void goOnWith(Buffer next) {
    release();
    piece = next;
    written = 0;
    hold();
    goOn();
  }

  private void writeSlice() {
    Buffer slice = piece.slice(written, Math.min(written + Backpressure.SLICE, piece.length()));
    written += slice.length();
    backpressure.fellBehind(request.connection(), slice.length());
    Future.succeededFuture(slice)
        .compose(response::write)
        .onComplete(
            (nothing, failure) -> {
              backpressure.caughtUp(request.connection());
              if (failure == null) {
                goOn();
              } else {
                abort(failure);
              }
            });
  }

  private void end() {
    release();
    response.end();
    // HTTP/1.0 has no chunks, so only closing tells the reader that this is the end.
    if (rest != null && request.version() == HttpVersion.HTTP_1_0) {
      request.connection().close();
    }
    done.complete(sent);
  }

  private void abort(Throwable cause) {
    OutOfMemory.exitIfItCaused(cause);
    release();
    Sockets.abort(request.connection());
    done.complete(Problem.clientLeft().reply());
  }

  private void hold() {
    heldByRest = rest == null ? 0 : rest.heldBytes();
    backpressure.hold(piece, heldByRest);
  }

  private void release() {
    backpressure.release(piece, heldByRest);
  }
}
