package dev.stockade.app;

import dev.stockade.cli.AuditCommand;
import dev.stockade.cli.DoctorCommand;
import dev.stockade.cli.EraseCommand;
import dev.stockade.cli.ImportCommand;
import dev.stockade.cli.RushCommand;
import dev.stockade.cli.SalesCommand;
import dev.stockade.cli.SinkCommand;
import dev.stockade.cli.WebhooksCommand;
import dev.stockade.config.LogFlags;
import dev.stockade.config.ServeFlags;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What the program does without a subcommand: it serves until it is told to stop. */
@CommandLine.Command(
    name = "stockade",
    description = "Sells scarce stock to a crowd, and never the same unit twice.",
    footer =
        "%nEvery flag is also an environment variable (--http-port is STOCKADE_HTTP_PORT); the flag wins.",
    subcommands = {
      ImportCommand.class,
      SalesCommand.class,
      EraseCommand.class,
      AuditCommand.class,
      RushCommand.class,
      SinkCommand.class,
      WebhooksCommand.class,
      DoctorCommand.class
    },
    versionProvider = ServeCommand.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
final class ServeCommand implements Callable<Integer> {
  @Mixin private ServeFlags flags = new ServeFlags();
  @Mixin LogFlags logFlags = new LogFlags();

  // picocli's standard pair is named by variables, which Main turns off.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Names the release.")
  boolean version;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Stockade " + Main.class.getPackage().getImplementationVersion()};
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Service service = new Service(flags);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  boolean wasServing = service.isServing();
                  service.close();
                  if (wasServing) {
                    // An orderly stop is a success, though the JVM would report the signal.
                    Runtime.getRuntime().halt(0);
                  }
                },
                "shutdown"));
    service.start();
    new CountDownLatch(1).await();
    return 0;
  }
}
