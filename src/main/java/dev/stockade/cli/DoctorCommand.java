package dev.stockade.cli;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.config.RedisFlags;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisDoctor;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.fitness.Finding;
import dev.stockade.sink.PostgresCheck;
import dev.stockade.sink.PostgresUrl;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Tries a deployment's servers before a sale does, and says what to change. */
@Command(
    name = "doctor",
    description = "Checks that Redis, and PostgreSQL if it is named, can do what Stockade needs.",
    footer = "%nExit status: 0 when they can, 1 when not, 2 when it could not check.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class DoctorCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private RedisFlags redis = new RedisFlags();

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description = "Also checks that a sink could copy into this database.")
  private @Nullable String postgres;

  @Mixin LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() {
    RedisUrl url = redis.url();
    if (url == null) {
      throw new BadSetting("--redis", "must name the Redis to check");
    }
    RedisSettings ofSink = redis.settingsFor(url);
    RedisSettings settings = ofSink.requiring(redis.durability());
    String keyPrefix = redis.keys().prefix();
    PostgresUrl database =
        postgres == null
            ? null
            : BadSetting.parse("--postgres", postgres, PostgresUrl::parseWritable);
    PrintWriter out = spec.commandLine().getOut();
    Vertx vertx = Vertx.vertx();
    try (Metrics metrics = new Metrics()) {
      List<Finding> ofRedis =
          onEventLoop(vertx, () -> RedisDoctor.examine(vertx, settings, keyPrefix, metrics));
      boolean fit = report(ofRedis, "Stockade can sell.", "Stockade CANNOT sell.", out);
      if (database != null) {
        List<Finding> ofPostgres =
            onEventLoop(vertx, () -> checkSink(vertx, ofSink, database, metrics)).stream()
                .map(DoctorCommand::translate)
                .toList();
        fit &= report(ofPostgres, "A sink can copy.", "A sink CANNOT copy.", out);
      }
      return fit ? 0 : 1;
    } finally {
      out.flush();
      vertx.close().await();
    }
  }

  private Future<List<PostgresCheck.Finding>> checkSink(
      Vertx vertx, RedisSettings settings, PostgresUrl database, Metrics metrics) {
    RedisClient client = new RedisClient(vertx, settings, metrics);
    StoreContext store = new StoreContext(vertx, client, redis.keys(), metrics);
    return client
        .firstContact()
        .timeout(settings.requestTimeout().toMillis(), TimeUnit.MILLISECONDS)
        .transform(any -> PostgresCheck.run(store, database))
        .onComplete(any -> client.close());
  }

  private static <T> T onEventLoop(Vertx vertx, Supplier<Future<T>> work) {
    Promise<T> result = Promise.promise();
    vertx.runOnContext(
        start -> Future.succeededFuture().compose(now -> work.get()).onComplete(result));
    return result.future().await();
  }

  private static Finding translate(PostgresCheck.Finding finding) {
    Finding.Level level =
        switch (finding.level()) {
          case OK -> Finding.Level.OK;
          case WARNING -> Finding.Level.WARNING;
          case FAILURE -> Finding.Level.FAILURE;
        };
    return new Finding(level, finding.text(), requireNonNullElse(finding.remedy(), ""))
        .about("PostgreSQL");
  }

  private static boolean report(List<Finding> findings, String good, String bad, PrintWriter out) {
    for (Finding finding : findings) {
      out.printf("%-8s %s%n", finding.level().name().toLowerCase(Locale.ROOT), finding.text());
      if (!finding.remedy().isEmpty()) {
        out.printf("%-8s Remedy: %s%n", "", finding.remedy());
      }
    }
    boolean fit = findings.stream().noneMatch(Finding::isFailure);
    out.println(fit ? good : bad);
    return fit;
  }
}
