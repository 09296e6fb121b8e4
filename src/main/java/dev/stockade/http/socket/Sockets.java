package dev.stockade.http.socket;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.concurrent.CompletableFuture;

/** Reaches the sockets under Vert.x. Each public method works round a fault that a test shows. */
public final class Sockets {
  private Sockets() {}

  /**
   * Vert.x binds the port on its acceptor thread while the calling thread still has to register for
   * connections, and resets one that comes in between. So the acceptor is kept waiting until then.
   */
  public static Future<HttpServer> listen(Vertx vertx, HttpServer server, String host, int port) {
    CompletableFuture<Void> registered = new CompletableFuture<>();
    ((VertxInternal) vertx).acceptorEventLoopGroup().execute(registered::join);
    try {
      return server.listen(port, host);
    } finally {
      registered.complete(null);
    }
  }

  /**
   * Closes a connection and drops what it has not sent, here and in the kernel. {@link
   * HttpConnection#close} would first wait for the reader to take it all.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
  public static void abort(HttpConnection connection) {
    ChannelHandlerContext socket = of(connection);
    if (socket.channel().isOpen()) {
      socket.channel().config().setOption(ChannelOption.SO_LINGER, 0);
      socket.close();
    }
  }

  static ChannelHandlerContext of(HttpConnection connection) {
    return ((ConnectionBase) connection).channelHandlerContext();
  }
}
