package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Real Redis servers and instances of the built jar, which end together. */
final class Servers implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private static final Path JAR = Path.of("..", "target", "stockade.jar").toAbsolutePath();
  private static final Set<Integer> portsHandedOut = ConcurrentHashMap.newKeySet();

  private final List<Child> started = new ArrayList<>();

  record Redis(Child process, int port) {
    String address() {
      return HOST + ":" + port;
    }

    String url() {
      return "redis://" + address();
    }

    /** The raw reply to an inline command. */
    String command(String line) throws IOException {
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
        socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
        // Makes the server hang up after its reply. A Sentinel does not know QUIT.
        socket.shutdownOutput();
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
      }
    }
  }

  /** Starts a server with these lines of redis.conf. */
  Redis redis(String... configuration) {
    return launch(List.of("--save", "", "--repl-diskless-sync-delay", "0"), configuration);
  }

  Redis sentinel(String... configuration) {
    return launch(List.of("--sentinel"), configuration);
  }

  /** Starts instances side by side, and returns their URLs once all are ready. */
  List<String> instances(int count, String... flags) {
    assertThat(JAR).as("the service's jar, which ./dev test builds").exists();
    List<Integer> ports = Stream.generate(Servers::freePort).limit(count).toList();
    List<Child> instances = ports.stream().map(port -> instance(port, flags)).toList();
    List<String> urls = ports.stream().map(port -> "http://" + HOST + ":" + port).toList();
    for (int i = 0; i < count; i++) {
      URI readiness = URI.create(urls.get(i) + "/readyz");
      instances.get(i).runsUntil(() -> succeeds(readiness));
    }
    return urls;
  }

  @Override
  public void close() {
    started.forEach(Child::close);
  }

  private Child instance(int port, String... flags) {
    List<String> program =
        List.of(
            "-jar",
            JAR.toString(),
            "--http-port=" + port,
            "--event-loops=1",
            "--warm-up-seconds=0");
    Child instance = Child.java(program, flags);
    started.add(instance);
    return instance;
  }

  private Redis launch(List<String> flags, String... configuration) {
    int port = freePort();
    Path file = Child.scratch().resolve("server.conf");
    try {
      Files.writeString(
          file, "bind " + HOST + "\nport " + port + "\n" + String.join("\n", configuration));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Child process =
        new Child(
            Stream.concat(Stream.of(redisProgram(), file.toString()), flags.stream()).toList());
    started.add(process);
    Redis redis = new Redis(process, port);
    process.runsUntil(() -> redis.command("PING").startsWith("+PONG"));
    return redis;
  }

  private static boolean succeeds(URI uri) throws IOException {
    uri.toURL().openStream().close();
    return true;
  }

  private static String redisProgram() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(
            folder -> Stream.of(Path.of(folder, "redis-server"), Path.of(folder, "valkey-server")))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("No redis-server is on PATH: ./dev test installs one"))
        .toAbsolutePath()
        .toString();
  }

  // Below the ephemeral range, so that no outgoing connection takes it before its server does.
  private static int freePort() {
    return Stream.generate(() -> ThreadLocalRandom.current().nextInt(10_000, 32_000))
        .filter(port -> portsHandedOut.add(port) && isFree(port))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
