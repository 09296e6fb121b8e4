package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.config.RedisFlags;
import dev.stockade.redis.RedisUrl;
import dev.stockade.sink.PostgresUrl;
import dev.stockade.sink.SinkSettings;
import dev.stockade.sink.SinkVerticle;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a sink until it is told to stop. */
@Command(
    name = "sink",
    description = "Copies every sale and its purchases from Redis into PostgreSQL, until stopped.",
    footer = "%n--redis and --postgres are required.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class SinkCommand implements Callable<Integer> {
  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description = "postgresql://user:password@host:5432/database, perhaps with ?sslmode=require.")
  private @Nullable String postgres;

  @Mixin private RedisFlags redis = new RedisFlags();

  @Option(
      names = "--management-port",
      paramLabel = "PORT",
      description = "Serves /livez, /readyz and /metrics, with no key. Default: none.")
  private @Nullable Integer managementPort;

  @Option(
      names = "--http-host",
      paramLabel = "HOST",
      description = "Where that port listens. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Mixin private LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() throws InterruptedException {
    logFlags.apply();
    SinkVerticle sink = new SinkVerticle(settings());
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    Throwable failure =
        vertx
            .deployVerticle(sink)
            .transform(result -> Future.succeededFuture(result.cause()))
            .await();
    if (failure != null) {
      vertx.close().await();
      throw new BadSetting(
          "--management-port",
          "cannot be used: could not listen on %s:%d (%s)"
              .formatted(host, managementPort, failure.getMessage()));
    }
    // A page commits whole or not at all, so there is nothing to drain, and a signal is a success.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0)));
    new CountDownLatch(1).await();
    return 0;
  }

  /** The flags' values, checked. */
  public SinkSettings settings() {
    RedisUrl redisUrl = redis.url();
    if (redisUrl == null) {
      throw new BadSetting("--redis", "must be the URL of the Redis that the service sells from");
    }
    if (postgres == null) {
      throw new BadSetting("--postgres", "is required");
    }
    return new SinkSettings(
        redis.settingsFor(redisUrl),
        redis.keys(),
        BadSetting.parse("--postgres", postgres, PostgresUrl::parse),
        host,
        managementPort == null
            ? null
            : BadSetting.requireRange("--management-port", managementPort, 0, 65_535));
  }
}
