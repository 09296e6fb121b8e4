package dev.stockade.lock;

import static java.util.stream.Collectors.joining;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import java.util.List;
import java.util.stream.Stream;

/** Two instances, and the servers that keep their locks: one, or a quorum. */
final class LockDeployment implements AutoCloseable {
  private final List<RedisServer> servers;
  private final List<Instance> instances;

  LockDeployment(int size) {
    servers = Stream.generate(RedisServer::start).limit(size).toList();
    instances = Stream.generate(this::startInstance).limit(2).toList();
  }

  /** Its timeout is long, so that a busy machine does not show up as a 503. */
  Instance startInstance(String... flags) {
    String urls = servers.stream().map(RedisServer::url).collect(joining(","));
    boolean quorum = servers.size() > 1;
    Stream<String> usual =
        Stream.of("--request-timeout-millis=30000", "--lock-quorum=" + (quorum ? urls : ""));
    Instance instance =
        Instance.start(
            quorum ? RedisServer.shared().url() : urls,
            Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
    awaitReachOfAll(instance.api());
    return instance;
  }

  List<RedisServer> servers() {
    return servers;
  }

  Api api(int instance) {
    return instances.get(instance).api();
  }

  /** How many lock scripts have run on a server: each reads a held lock's TTL once. */
  static long looksAtHeldLocks(RedisServer server) {
    return Long.parseLong("0" + server.info("cmdstat_pttl").replaceAll("calls=|,.*", ""));
  }

  /** Waits until every server has the lock, or none has: an answer needs only a majority. */
  void awaitEverywhere(LockApi lock, boolean held) {
    Wait.until("all servers agree", () -> isEverywhere(lock, held));
  }

  @Override
  public void close() {
    instances.forEach(Instance::close);
    servers.forEach(RedisServer::close);
  }

  // Readiness does not wait for a quorum's servers.
  private void awaitReachOfAll(Api api) {
    LockApi probe = LockApi.fresh(api);
    Wait.until(
        "the instance reaches every server",
        () -> probe.acquire("probe").status() == 200 && isEverywhere(probe, true));
  }

  private boolean isEverywhere(LockApi lock, boolean held) {
    return servers.stream()
        .map(server -> server.call("hget", lock.key(), "agreed"))
        .allMatch(agreed -> held ? agreed != null && agreed.toInteger() == 1 : agreed == null);
  }
}
