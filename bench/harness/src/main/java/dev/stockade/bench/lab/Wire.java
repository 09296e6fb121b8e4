package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stockade.testkit.Wait;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Locale;

/**
 * One connection to a service. Unlike an HTTP client it can leave answers unread, and it costs
 * little of the cores that it shares with the service.
 */
public final class Wire implements AutoCloseable {
  private static final String LENGTH = "content-length:";

  /** An answer. */
  public record Reply(int status, String body) {
    public Reply expect(int wanted) {
      if (status != wanted) {
        throw new IllegalStateException("Expected " + wanted + ", but got " + status + " " + body);
      }
      return this;
    }

    public JsonNode json() {
      return Unchecked.get(() -> Http.JSON.readTree(body));
    }
  }

  private final Socket socket;
  private final InputStream in;

  private Wire(Socket socket, Service service) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    socket.setSoTimeout((int) Wait.LIMIT.toMillis());
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), service.port()));
    in = new BufferedInputStream(socket.getInputStream());
  }

  public static Wire to(Service service) throws IOException {
    return new Wire(new Socket(), service);
  }

  /** With so small a buffer that unread answers back up into the service. */
  public static Wire narrow(Service service) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    return new Wire(socket, service);
  }

  public void send(Request request) throws IOException {
    socket.getOutputStream().write(request.text().getBytes(UTF_8));
  }

  public Reply exchange(Request request) throws IOException {
    send(request);
    return receive();
  }

  Reply receive() throws IOException {
    return receive(true);
  }

  /** Reads the whole answer, and keeps only its status. */
  public int statusOf(Request request) throws IOException {
    send(request);
    return receive(false).status;
  }

  @Override
  public void close() {
    Unchecked.run(socket::close);
  }

  private Reply receive(boolean keep) throws IOException {
    int status = Integer.parseInt(line().split(" ", 3)[1]);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    int length = -1;
    for (String header = line(); !header.isEmpty(); header = line()) {
      if (header.toLowerCase(Locale.ROOT).startsWith(LENGTH)) {
        length = Integer.parseInt(header.substring(LENGTH.length()).strip());
      }
    }
    boolean chunked = length < 0;
    do {
      length = chunked ? Integer.parseInt(line(), 16) : length;
      if (keep) {
        body.write(in.readNBytes(length));
      } else {
        in.skipNBytes(length);
      }
    } while (chunked && line().isEmpty() && length > 0);
    return new Reply(status, body.toString(UTF_8));
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next; (next = in.read()) != '\n'; line.append((char) next)) {
      if (next < 0) {
        throw new EOFException("The service closed the connection");
      }
    }
    return line.toString().strip();
  }
}
