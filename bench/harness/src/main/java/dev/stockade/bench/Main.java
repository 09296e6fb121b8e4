package dev.stockade.bench;

import dev.stockade.bench.ladder.LadderCommand;
import dev.stockade.bench.neighbours.SoakCommand;
import dev.stockade.bench.speed.BenchCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs from the project's root, after the scripts have built the jars. */
@Command(
    name = "./dev",
    subcommands = {BenchCommand.class, LadderCommand.class, SoakCommand.class})
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }
}
