package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** A bare connection to an instance, for what no HTTP client would send. */
public final class Wire implements AutoCloseable {
  private final Socket socket;

  public Wire(Api api) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), api.port());
    socket.setSoTimeout(60_000);
  }

  /** Sends this, and answers all that comes back before the server hangs up. */
  public static String exchange(Api api, String request) throws IOException {
    try (Wire wire = new Wire(api)) {
      return wire.send(request).rest();
    }
  }

  /** The head of a POST, after whose answer the server hangs up. */
  public static String postHead(String path, int contentLength) {
    return "POST "
        + path
        + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: "
        + contentLength
        + "\r\n\r\n";
  }

  public Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  /** All that comes before the server hangs up. */
  public String rest() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
