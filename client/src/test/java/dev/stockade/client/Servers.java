package dev.stockade.client;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.RedisProcess;
import dev.stockade.testkit.RedisProcess.Role;
import dev.stockade.testkit.ServiceProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Real Redis servers and instances of the built jar, which end together. */
final class Servers implements AutoCloseable {
  static final String HOST = Ports.HOST;

  private static final Path JAR = Path.of("..", "target", "stockade.jar").toAbsolutePath();

  private final List<Child> started = new ArrayList<>();

  /** Starts a server with these lines of redis.conf. */
  RedisProcess redis(String... configuration) {
    return launch(Role.SERVER, configuration);
  }

  RedisProcess sentinel(String... configuration) {
    return launch(Role.SENTINEL, configuration);
  }

  /** Starts instances side by side, and returns their URLs once all are ready. */
  List<String> instances(int count, String... flags) {
    List<String> all = new ArrayList<>(List.of("--event-loops=1", "--warm-up-seconds=0"));
    all.addAll(List.of(flags));
    List<ServiceProcess> instances =
        Stream.generate(() -> ServiceProcess.launch(Jvm.QUICK, JAR, all)).limit(count).toList();
    instances.forEach(instance -> started.add(instance.process()));
    return instances.stream().map(instance -> instance.awaitReady().url()).toList();
  }

  @Override
  public void close() {
    started.forEach(Child::close);
  }

  private RedisProcess launch(Role role, String... configuration) {
    RedisProcess redis = new RedisProcess(role, configuration);
    started.add(redis.process());
    return redis;
  }
}
