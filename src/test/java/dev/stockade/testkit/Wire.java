package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  /** A whole request with no body, after whose answer the connection stays open. */
  public static String head(String method, String uri, String... headers) {
    return Stream.concat(
            Stream.of(method + " " + uri + " HTTP/1.1", "Host: localhost"), Stream.of(headers))
        .collect(Collectors.joining("\r\n", "", "\r\n\r\n"));
  }

  /** A whole request, after whose answer the server hangs up. */
  public static String last(String method, String uri, String body) {
    return head(method, uri, "Connection: close", "Content-Length: " + body.getBytes(UTF_8).length)
        + body;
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
