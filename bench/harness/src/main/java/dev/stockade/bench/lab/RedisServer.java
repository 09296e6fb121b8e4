package dev.stockade.bench.lab;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.RedisProcess;
import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** A real Redis or Valkey, and what the benchmark asks of it. */
public final class RedisServer extends RedisProcess implements Store {
  private static final int MOST_TIMED_CALLS = 1_000_000;

  private final String[] configuration;

  private RedisServer(String... configuration) {
    super(Role.SERVER, configuration);
    this.configuration = configuration;
  }

  /** Keeps nothing on disk, unless these lines of redis.conf say so. */
  public static RedisServer start(Lab lab, String... configuration) {
    RedisServer redis = new RedisServer(configuration);
    lab.own(redis.folder());
    lab.own(redis.process());
    return redis;
  }

  static String version() {
    return Child.run(program().toString(), "--version")
        .replaceFirst("(?s) server v=(\\S+).*", " $1");
  }

  public <T> T call(Function<Jedis, T> command) {
    try (Jedis redis = new Jedis(Ports.HOST, port(), (int) Wait.LIMIT.toMillis())) {
      return command.apply(redis);
    }
  }

  @Override
  public RedisServer newReplica(Lab lab, int masterPort) {
    RedisServer replica = start(lab, configuration);
    replica.call(redis -> redis.replicaof(Ports.HOST, masterPort));
    return replica;
  }

  @Override
  public void promote() {
    call(Jedis::replicaofNoOne);
  }

  @Override
  public void kill() {
    process().kill();
  }

  @Override
  public void awaitReplica() {
    process()
        .runsUntil(
            "its replica has caught up",
            () ->
                call(
                    redis -> {
                      redis.incr("replicated");
                      return redis.waitReplicas(1, 200) == 1;
                    }));
  }

  @Override
  public void flush() {
    call(Jedis::flushAll);
  }

  /** User and system time of the whole process, so its network work counts too. */
  public double cpuSeconds() {
    return info("cpu", "used_cpu_user") + info("cpu", "used_cpu_sys");
  }

  /** Its CPU time while the work ran. */
  public double cpuMicrosFor(Runnable work) {
    double before = cpuSeconds();
    work.run();
    return (cpuSeconds() - before) * 1e6;
  }

  /** Returns once it uses less than a tenth of a core, so that earlier work has ended. */
  public void awaitIdle() {
    Duration moment = Duration.ofMillis(100);
    process()
        .runsUntil(
            "Redis is idle",
            () -> cpuMicrosFor(() -> Await.pause(moment)) < moment.toNanos() / 1e3 / 10);
  }

  /** How long some work took, and the longest that one call kept Redis from all others. */
  public record Timing(double seconds, double longestCallMillis) {}

  /** Has the slow log note every call of half a millisecond or more during the work. */
  public Timing time(Runnable work) {
    call(redis -> redis.configSet("slowlog-max-len", Integer.toString(MOST_TIMED_CALLS)));
    call(Jedis::slowlogReset);
    call(redis -> redis.configSet("slowlog-log-slower-than", "500"));
    double seconds = Await.secondsFor(work);
    call(redis -> redis.configSet("slowlog-log-slower-than", "-1"));
    // Jedis's own parser fails on Redis 8, where a script's commands have no client address.
    List<?> entries =
        (List<?>) call(redis -> redis.sendCommand(Protocol.Command.SLOWLOG, "GET", "-1"));
    long micros =
        entries.stream().mapToLong(entry -> (Long) ((List<?>) entry).get(2)).max().orElse(0);
    call(Jedis::slowlogReset);
    return new Timing(seconds, micros / 1e3);
  }

  public double usedBytes() {
    return info("memory", "used_memory");
  }

  private double info(String section, String field) {
    return call(redis -> redis.info(section))
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .mapToDouble(line -> Double.parseDouble(line.substring(field.length() + 1)))
        .findFirst()
        .orElseThrow();
  }
}
