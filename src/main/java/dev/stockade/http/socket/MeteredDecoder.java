package dev.stockade.http.socket;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.AsciiString;
import io.vertx.core.http.Http1ServerConfig;
import io.vertx.core.http.impl.http1.VertxHttpRequestDecoder;
import java.util.List;

/**
 * Vert.x's request decoder, which also reports what a connection's requests cost before Vert.x has
 * told us of them. Size alone is no measure: 8 KiB of tiny headers become 400 KB of objects.
 */
final class MeteredDecoder extends VertxHttpRequestDecoder {
  private static final int BYTES_OF_A_REQUEST = 1_024;
  private static final int BYTES_OF_A_HEADER = 200;
  // A body's buffer doubles as it grows. Counting four times its size also keeps slow bodies from
  // using up their admission pool's memory. Only a key holder can send more than the cap.
  private static final int BODY_WEIGHT = 4;
  private static final int MOST_BODY_COUNTED = 64 * 1024;

  private final ConnectionLimiter.Connection connection;
  private boolean inBody;
  private int headBytes;
  private int headers;
  private int bodyBytes;

  MeteredDecoder(Http1ServerConfig config, ConnectionLimiter.Connection connection) {
    super(config);
    this.connection = connection;
  }

  @Override
  protected AsciiString splitHeaderName(byte[] line, int start, int length) {
    headers++;
    return super.splitHeaderName(line, start, length);
  }

  @Override
  protected void decode(ChannelHandlerContext socket, ByteBuf in, List<Object> out)
      throws Exception {
    int start = in.readerIndex();
    int decodedBefore = out.size();
    super.decode(socket, in, out);
    int consumed = in.readerIndex() - start;
    if (inBody) {
      bodyBytes = Math.min(bodyBytes + consumed, MOST_BODY_COUNTED);
    } else {
      headBytes += consumed;
    }
    // Netty keeps each line twice: as text, and in a scratch buffer that never shrinks.
    long head = BYTES_OF_A_REQUEST + 2L * headBytes + (long) BYTES_OF_A_HEADER * headers;
    for (int i = decodedBefore; i < out.size(); i++) {
      follow(out.get(i));
    }
    boolean needsMore = out.size() == decodedBefore;
    if (needsMore && !inBody) {
      connection.headUnfinished();
    }
    connection.holds(head, BODY_WEIGHT * bodyBytes + (needsMore ? in.capacity() : 0));
  }

  private void follow(Object decoded) {
    if (decoded instanceof HttpRequest) {
      inBody = true;
      connection.headFinished();
    }
    if (decoded instanceof LastHttpContent) {
      inBody = false;
      headBytes = 0;
      headers = 0;
      bodyBytes = 0;
    }
  }
}
