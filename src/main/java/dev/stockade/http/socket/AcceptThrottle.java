package dev.stockade.http.socket;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Stops a port from accepting connections faster than its event loops take them. Each accepted one
 * is a file, and a flood would use up the file limit before a {@link ConnectionLimiter} saw it.
 */
final class AcceptThrottle extends ChannelInboundHandlerAdapter {
  private static final int MOST_PENDING = 64;

  // Only the acceptor's thread touches it.
  private int pending;

  private AcceptThrottle() {}

  /** Vert.x shows a port's listening channel only as the parent of a connection. */
  static void addOnce(Channel listener) {
    if (listener.pipeline().get(AcceptThrottle.class) == null) {
      listener
          .eventLoop()
          .execute(
              () -> {
                if (listener.pipeline().get(AcceptThrottle.class) == null) {
                  listener.pipeline().addFirst(new AcceptThrottle());
                }
              });
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext listener, Object accepted) {
    listener.fireChannelRead(accepted);
    // This task runs after the one that registers the connection with its event loop.
    ((Channel) accepted)
        .eventLoop()
        .execute(() -> listener.executor().execute(() -> count(listener, -1)));
    count(listener, 1);
  }

  private void count(ChannelHandlerContext listener, int change) {
    pending += change;
    listener.channel().config().setAutoRead(pending < MOST_PENDING);
  }
}
