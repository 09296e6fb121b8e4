package dev.stockade.testkit;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real Redis or Valkey, and a client for it. */
public final class RedisServer extends RedisProcess {
  private static RedisServer shared;

  private final String password;

  private RedisServer(Role role, String... configuration) {
    super(role, configuration);
    password =
        Stream.of(configuration)
            .filter(line -> line.startsWith("requirepass "))
            .map(line -> line.substring("requirepass ".length()))
            .findFirst()
            .orElse(null);
  }

  /** Starts one with these lines of redis.conf, and waits until it listens. */
  public static RedisServer start(String... configuration) {
    return new RedisServer(Role.SERVER, configuration);
  }

  /** Starts a Sentinel with these lines of sentinel.conf. */
  public static RedisServer sentinel(String... configuration) {
    return new RedisServer(Role.SENTINEL, configuration);
  }

  /** One server for all tests that do it no harm. They keep apart by their sales' names. */
  public static synchronized RedisServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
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
}
