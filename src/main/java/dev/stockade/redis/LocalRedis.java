package dev.stockade.redis;

import dev.stockade.fault.Deadline;
import dev.stockade.os.SearchPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A real Redis as a child process, for one instance on one machine: on loopback, with a password,
 * and with every write on disk before it is acknowledged.
 */
public final class LocalRedis implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(LocalRedis.class);
  private static final long STOP_SECONDS = 20;

  private final Path folder;
  private final Path program;
  private final FileChannel lock;
  private final int port;
  private final String password;
  private @Nullable Process server;
  private boolean closed;

  private LocalRedis(Path folder, Path program, FileChannel lock) throws IOException {
    this.folder = folder;
    this.program = program;
    this.lock = lock;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    byte[] secret = new byte[24];
    new SecureRandom().nextBytes(secret);
    password = HexFormat.of().formatHex(secret);
  }

  /** Starts it. The message of a failure tells the user what to do. */
  public static LocalRedis start(Path dataDir) throws IOException {
    Path program = findProgram();
    Path folder = Files.createDirectories(dataDir).toRealPath();
    LocalRedis redis = new LocalRedis(folder, program, lock(folder));
    redis.stopOrphans();
    redis.writeConfiguration();
    redis.makePrivateDataFolder();
    redis.launch();
    log.info(
        "Started {} on 127.0.0.1:{} with its files in {}",
        program.getFileName(),
        redis.port,
        folder);
    return redis;
  }

  public RedisUrl url() {
    return RedisUrl.parse("redis://127.0.0.1:" + port).withCredentials(null, password);
  }

  private static Path findProgram() throws IOException {
    return SearchPath.findRedis()
        .orElseThrow(
            () ->
                new IOException(
                    "No redis-server or valkey-server is on PATH: install one (apt install redis-server, or brew install redis), or pass --redis URL"));
  }

  private static FileChannel lock(Path folder) throws IOException {
    FileChannel file =
        FileChannel.open(
            folder.resolve("stockade.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (file.tryLock() == null) {
      file.close();
      throw new IOException(
          "Another Stockade is using "
              + folder
              + ". To sell from the same stock, run a Redis and give each instance --redis URL; otherwise pass another --data-dir");
    }
    return file;
  }

  // The title stays as it is, so that these arguments mark the server of this folder.
  private List<String> arguments() {
    return List.of(folder.resolve("redis.conf").toString(), "--set-proc-title", "no");
  }

  /** A service that was killed leaves its server running. The lock says that none owns it now. */
  private void stopOrphans() throws IOException {
    Predicate<ProcessHandle> servesFolder =
        process -> process.info().arguments().map(List::of).filter(arguments()::equals).isPresent();
    for (ProcessHandle orphan : ProcessHandle.allProcesses().filter(servesFolder).toList()) {
      log.info("Stopping the Redis that an earlier run left behind (process {})", orphan.pid());
      orphan.destroy();
      Deadline deadline = Deadline.in(Duration.ofSeconds(STOP_SECONDS));
      while (servesFolder.test(orphan)) {
        if (deadline.remainingMillis() < 0) {
          throw new IOException(
              "Process " + orphan.pid() + " still serves " + folder + ": stop it, and start again");
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
      }
    }
  }

  private void writeConfiguration() throws IOException {
    Path file = folder.resolve("redis.conf");
    Files.deleteIfExists(file);
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.writeString(
        file,
        """
        # Stockade writes this file anew at every start.
        bind 127.0.0.1
        port %d
        requirepass %s
        appendonly yes
        appendfsync always
        save ""
        maxmemory-policy noeviction
        """
            .formatted(port, password));
  }

  // The append-only files hold every token and buyer, and Redis would let all users read them.
  private void makePrivateDataFolder() throws IOException {
    Files.createDirectories(
        folder.resolve("appendonlydir"),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private synchronized void launch() throws IOException {
    if (closed) {
      return;
    }
    server =
        new ProcessBuilder(
                Stream.concat(Stream.of(program.toString()), arguments().stream()).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("redis.log").toFile()))
            .start();
    var unused =
        server
            .onExit()
            .thenRunAsync(this::relaunch, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
  }

  private synchronized void relaunch() {
    if (closed) {
      return;
    }
    log.error("The local Redis stopped (see {}); starting it again", folder.resolve("redis.log"));
    try {
      launch();
    } catch (IOException e) {
      log.error("Could not start the local Redis: {}", e.getMessage());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (server != null) {
      server.destroy();
      Process stopping = server;
      stopping
          .onExit()
          .completeOnTimeout(stopping, STOP_SECONDS, TimeUnit.SECONDS)
          .join()
          .destroyForcibly();
    }
    lock.close();
  }
}
