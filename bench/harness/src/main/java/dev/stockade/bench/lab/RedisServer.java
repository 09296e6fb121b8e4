package dev.stockade.bench.lab;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import redis.clients.jedis.Jedis;

/** A real Redis or Valkey on a free port. */
public record RedisServer(Child child, int port) {
  private static final int MOST_TIMED_CALLS = 1_000_000;
  private static final String PROGRAM =
      Child.output(List.of("sh", "-c", "command -v redis-server || command -v valkey-server"));

  /** Keeps nothing on disk, unless the settings say so. */
  public static RedisServer start(Lab lab, String... settings) {
    int port = Lab.freePort();
    Path folder = Unchecked.get(() -> Files.createDirectory(lab.newPath("redis")));
    List<String> command =
        new ArrayList<>(
            List.of(
                PROGRAM,
                "--bind",
                Lab.HOST,
                "--port",
                Integer.toString(port),
                "--dir",
                folder.toString(),
                "--save",
                "",
                "--repl-diskless-sync-delay",
                "0"));
    command.addAll(List.of(settings));
    Child child = lab.start(command);
    child.awaitPort(port);
    return new RedisServer(child, port);
  }

  static String version() {
    return Child.output(List.of(PROGRAM, "--version"))
        .replaceFirst("(?s) server v=(\\S+).*", " $1");
  }

  public static String url(int port) {
    return "redis://" + Lab.HOST + ":" + port;
  }

  public <T> T call(Function<Jedis, T> command) {
    try (Jedis redis = new Jedis(Lab.HOST, port, (int) Await.PATIENCE.toMillis())) {
      return command.apply(redis);
    }
  }

  public void follow(int masterPort) {
    call(redis -> redis.replicaof(Lab.HOST, masterPort));
  }

  /** Returns once a replica has everything written so far. */
  public void awaitReplica() {
    child.await(
        "its replica has caught up",
        () ->
            call(
                redis -> {
                  redis.incr("replicated");
                  return redis.waitReplicas(1, 200) == 1;
                }));
  }

  public void flush() {
    call(Jedis::flushAll);
  }

  /** User and system time of the whole process, so its network work counts too. */
  public double cpuSeconds() {
    return info("cpu", "used_cpu_user") + info("cpu", "used_cpu_sys");
  }

  /** How long some work took, and the calls that kept Redis from all others meanwhile. */
  public record Timing(double seconds, double longestCallMillis, long slowCalls) {
    public static final int SLOW_MILLIS = 5;
  }

  /** Has the slow log note every call of a tenth of a millisecond or more during the work. */
  public Timing time(Runnable work) {
    call(redis -> redis.configSet("slowlog-max-len", Integer.toString(MOST_TIMED_CALLS)));
    call(Jedis::slowlogReset);
    call(redis -> redis.configSet("slowlog-log-slower-than", "100"));
    long start = System.nanoTime();
    work.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    call(redis -> redis.configSet("slowlog-log-slower-than", "-1"));
    // The commands within a script are noted too, and would count its time twice.
    double[] millis =
        call(redis -> redis.slowlogGet(MOST_TIMED_CALLS)).stream()
            .filter(entry -> entry.getClientIpPort().getPort() != 0)
            .mapToDouble(entry -> entry.getExecutionTime() / 1e3)
            .toArray();
    call(Jedis::slowlogReset);
    return new Timing(
        seconds,
        DoubleStream.of(millis).max().orElse(0),
        DoubleStream.of(millis).filter(each -> each > Timing.SLOW_MILLIS).count());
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
