package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.config.EventLoops;
import dev.stockade.config.LogFlags;
import dev.stockade.config.RedisFlags;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.store.Keys;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the subcommands that follow the feeds, and the process that they describe. */
final class FollowerFlags {
  private static final long PATIENCE_SECONDS = 10;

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

  @Mixin LogFlags logFlags = new LogFlags();

  /** Without a management port the process listens on nothing. */
  record Settings(RedisSettings redis, Keys keys, String host, @Nullable Integer managementPort) {}

  /** The flags' values, checked. */
  Settings settings() {
    RedisUrl url = redis.url();
    if (url == null) {
      throw new BadSetting("--redis", "must be the URL of the Redis that the service sells from");
    }
    return new Settings(
        redis.settingsFor(url),
        redis.keys(),
        host,
        managementPort == null
            ? null
            : BadSetting.requireRange("--management-port", managementPort, 0, 65_535));
  }

  /** Does one job in Redis, in place of following. */
  <T> T once(Function<StoreContext, Future<T>> job) throws IOException {
    Settings settings = settings();
    Vertx vertx = EventLoops.start(1);
    Promise<T> result = Promise.promise();
    try (Metrics metrics = new Metrics()) {
      vertx.runOnContext(
          start -> {
            RedisClient client = new RedisClient(vertx, settings.redis(), metrics);
            client
                .firstContact()
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                // Without contact the job fails, and says why.
                .transform(
                    any -> job.apply(new StoreContext(vertx, client, settings.keys(), metrics)))
                .onComplete(any -> client.close())
                .onComplete(result);
          });
      return result.future().await();
    } catch (UnavailableException | OutcomeUnknownException e) {
      throw new IOException(e.getMessage() + " It is safe to run this again.", e);
    } finally {
      vertx.close().await();
    }
  }

  /** Follows until a signal ends the process, which is a success. */
  int run(FollowerVerticle verticle) throws InterruptedException {
    Vertx vertx = EventLoops.start(1);
    Future<String> deployment = vertx.deployVerticle(verticle);
    Throwable failure = deployment.transform(end -> Future.succeededFuture(end.cause())).await();
    if (failure != null) {
      vertx.close().await();
      throw new BadSetting(
          "--management-port",
          "cannot be used: could not listen on %s:%d (%s)"
              .formatted(host, managementPort, failure.getMessage()));
    }
    Runnable stop =
        () -> {
          vertx
              .undeploy(deployment.result())
              .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
              .otherwiseEmpty()
              .await();
          Runtime.getRuntime().halt(0);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    new CountDownLatch(1).await();
    return 0;
  }
}
