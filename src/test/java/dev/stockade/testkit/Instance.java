package dev.stockade.testkit;

import dev.stockade.app.Service;
import dev.stockade.config.ServeFlags;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The whole service inside the test's JVM, on a free port. */
public final class Instance implements AutoCloseable {
  private static final List<Instance> shared = new ArrayList<>();

  private final Service service;

  static {
    Log.setUp();
  }

  private Instance(Service service) {
    this.service = service;
  }

  /** Starts one and waits until it is ready. */
  public static Instance start(String redisUrl, String... flags) {
    Instance instance = startUnready(redisUrl, flags);
    instance.management().awaitReady();
    return instance;
  }

  public static Instance startUnready(String redisUrl, String... flags) {
    Stream<String> usual =
        Stream.of(
            "--redis",
            redisUrl,
            "--allow-volatile-redis=true",
            "--http-port",
            "0",
            "--event-loops",
            "1",
            "--warm-up-seconds",
            "0");
    ServeFlags parsed = new ServeFlags();
    new CommandLine(parsed)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
    Service service = new Service(parsed);
    try {
      service.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Instance(service);
  }

  /**
   * One of two instances on {@link RedisServer#shared}, taken by turns as {@code number} rises.
   * Their timeout is long, so that a busy machine does not show up as a 503.
   */
  public static synchronized Api shared(int number) {
    while (shared.size() < 2) {
      shared.add(
          start(
              RedisServer.shared().url(),
              "--request-timeout-millis",
              "30000",
              "--event-loops",
              Integer.toString(shared.size() + 1)));
    }
    return shared.get(number % 2).api();
  }

  public Api api() {
    return new Api(service.port());
  }

  public Api publicSide() {
    return new Api(service.publicPort());
  }

  public Api management() {
    return new Api(service.managementPort());
  }

  @Override
  public void close() {
    service.close();
  }
}
