package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.os.SearchPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real server: the first redis-server or valkey-server on PATH. Subclasses add their client. */
public class RedisProcess implements AutoCloseable {
  /** What the program is started as. */
  public enum Role {
    SERVER,
    SENTINEL
  }

  private final int port = Ports.free();
  private final Path folder = Child.scratch("redis-");
  private final List<String> command = new ArrayList<>(List.of(program().toString()));
  private Child process;

  /** Starts one with these lines of configuration, and waits until it listens. */
  public RedisProcess(Role role, String... configuration) {
    List<String> lines = new ArrayList<>(List.of("bind " + Ports.HOST, "port " + port));
    if (role == Role.SERVER) {
      lines.addAll(List.of("save \"\"", "repl-diskless-sync-delay 0"));
    }
    lines.addAll(List.of(configuration));
    try {
      command.add(Files.write(folder.resolve("server.conf"), lines).toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (role == Role.SENTINEL) {
      command.add("--sentinel");
    }
    process = launch();
  }

  public static Path program() {
    return SearchPath.findRedis()
        .orElseThrow(
            () -> new IllegalStateException("No redis-server is on PATH: ./dev test installs one"));
  }

  public final int port() {
    return port;
  }

  public final String address() {
    return Ports.HOST + ":" + port;
  }

  public final String url() {
    return "redis://" + address();
  }

  /** Where its configuration and its data are. */
  public final Path folder() {
    return folder;
  }

  /** To kill or freeze it. */
  public final Child process() {
    return process;
  }

  /** Starts it again, after a kill, on the same port and files, with any further flags. */
  public final void restart(String... flags) {
    process = launch(flags);
  }

  /** The raw reply to an inline command. */
  public final String command(String line) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
      // Makes the server hang up after its reply. A Sentinel does not know QUIT.
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    process.close();
  }

  private Child launch(String... flags) {
    List<String> whole = Stream.concat(command.stream(), Stream.of(flags)).toList();
    Child server = new Child(new ProcessBuilder(whole).directory(folder.toFile()));
    server.runsUntil("Redis listens", () -> Ports.isOpen(port));
    return server;
  }
}
