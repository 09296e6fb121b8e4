package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.sink.PostgresUrl;
import dev.stockade.sink.Sink;
import java.util.concurrent.Callable;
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

  @Option(
      names = "--take-over-from",
      paramLabel = "ID",
      description =
          "Copies into a database that belongs to this other installation, and marks the sales"
              + " that Redis lacks as deleted. A refused sink logs the id.")
  private @Nullable String predecessor;

  @Mixin private FollowerFlags flags = new FollowerFlags();

  @Override
  public Integer call() throws InterruptedException {
    return flags.run(verticle());
  }

  /** The sink that the flags describe, once they are checked. */
  public FollowerVerticle verticle() {
    FollowerFlags.Settings settings = flags.settings();
    if (postgres == null) {
      throw new BadSetting("--postgres", "is required");
    }
    PostgresUrl url = BadSetting.parse("--postgres", postgres, PostgresUrl::parseWritable);
    return new FollowerVerticle(
        settings, url.toString(), store -> Sink.follower(store, url, predecessor));
  }
}
