package dev.stockade.testkit;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real server: the first redis-server or valkey-server on PATH. */
public final class RedisServer implements AutoCloseable {
  private static RedisServer shared;

  private final int port = Loopback.freePort();
  private final Path folder = Child.scratch("redis-");
  private final List<String> command = new ArrayList<>();
  private String password;
  private Child process;

  private RedisServer() {}

  /** Starts one with these lines of redis.conf, and waits until it listens. */
  public static RedisServer start(String... configuration) {
    return launch(List.of("save \"\"", "repl-diskless-sync-delay 0"), configuration, List.of());
  }

  /** Starts a Sentinel with these lines of sentinel.conf. */
  public static RedisServer sentinel(String... configuration) {
    return launch(List.of(), configuration, List.of("--sentinel"));
  }

  /** One server for all tests that do it no harm. They keep apart by their sales' names. */
  public static synchronized RedisServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  private static RedisServer launch(
      List<String> defaults, String[] configuration, List<String> flags) {
    RedisServer server = new RedisServer();
    List<String> lines = new ArrayList<>(List.of("bind " + Loopback.HOST, "port " + server.port));
    lines.addAll(defaults);
    lines.addAll(List.of(configuration));
    lines.stream()
        .filter(line -> line.startsWith("requirepass "))
        .forEach(line -> server.password = line.substring("requirepass ".length()));
    try {
      server.command.addAll(
          List.of(program(), Files.write(server.folder.resolve("server.conf"), lines).toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.command.addAll(flags);
    server.restart();
    return server;
  }

  private static String program() {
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

  public int port() {
    return port;
  }

  public String address() {
    return Loopback.HOST + ":" + port;
  }

  public String url() {
    return "redis://" + address();
  }

  /** For kill(), or signal("STOP") and signal("CONT"). */
  public Child process() {
    return process;
  }

  /** Starts it again, after a kill, on the same port and files, with any further flags. */
  public void restart(String... flags) {
    List<String> whole = Stream.concat(command.stream(), Stream.of(flags)).toList();
    process = new Child(new ProcessBuilder(whole).directory(folder.toFile()));
    Wait.until(
        "Redis listens; see " + folder,
        () -> {
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          }
        });
  }

  /** Runs one command on a connection of its own. An error reply is thrown. */
  public Response call(String name, Object... arguments) {
    Redis client =
        Redis.createClient(
            Loopback.VERTX,
            new RedisOptions()
                .setConnectionString(url())
                .setPassword(password)
                .setPreferredProtocolVersion(ProtocolVersion.RESP2));
    try {
      return client
          .send(Request.cmd(Command.create(name), arguments))
          .timeout(30, TimeUnit.SECONDS)
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } finally {
      client.close();
    }
  }

  /** One field of INFO, or an empty string. */
  public String info(String field) {
    return call("info", "everything")
        .toString()
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1))
        .findFirst()
        .orElse("");
  }

  public boolean isMaster() {
    return call("role").get(0).toString().equals("master");
  }

  /** Waits until this master has so many replicas that have loaded their data. */
  public void awaitReplicas(int count) {
    Wait.until(
        count + " replicas of " + address(),
        () -> {
          Response replicas = call("role").get(2);
          // A replica's offset is 0 until it has first reported, and only then does it get writes.
          return replicas.size() == count
              && (info("master_repl_offset").equals("0")
                  || replicas.stream().allMatch(replica -> replica.get(2).toLong() > 0));
        });
  }

  @Override
  public void close() {
    process.close();
  }
}
