package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.config.RedisFlags;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisDoctor;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.fitness.Finding;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
  @Mixin private LogFlags logFlags = new LogFlags();

  @Override
  public Integer call() {
    logFlags.apply();
    RedisUrl url = redis.url();
    if (url == null) {
      throw new BadSetting("--redis", "must name the Redis to check");
    }
    RedisSettings settings = redis.settingsFor(url);
    String keyPrefix = redis.keys().prefix();
    PrintWriter out = spec.commandLine().getOut();
    Vertx vertx = Vertx.vertx();
    try (Metrics metrics = new Metrics()) {
      List<Finding> findings = new ArrayList<>();
      Promise<List<Finding>> examined = Promise.promise();
      vertx.runOnContext(
          start -> RedisDoctor.examine(vertx, settings, keyPrefix, metrics).onComplete(examined));
      findings.addAll(examined.future().await());
      boolean fit = report(findings, "Stockade can sell.", "Stockade CANNOT sell.", out);
      return fit ? 0 : 1;
    } finally {
      out.flush();
      vertx.close().await();
    }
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
