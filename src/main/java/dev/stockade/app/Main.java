package dev.stockade.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.BadSetting;
import dev.stockade.config.LogFlags;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.inventory.InvalidInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The program. Whatever keeps it from doing its job ends it with one line and status 2. */
public final class Main {
  private static final int COULD_NOT_RUN = 2;

  private Main() {}

  public static void main(String[] args) {
    OutOfMemory.makeFatal();
    // Java 17 would print a SKU as question marks where no locale is set, as in a container.
    System.exit(
        commandLine(System.getenv())
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
            .execute(args));
  }

  /** The whole command line, with defaults taken from these environment variables. */
  public static CommandLine commandLine(Map<String, String> environment) {
    CommandLine commandLine = new CommandLine(new ServeCommand());
    return commandLine
        // A password may hold ${ or begin with @, and must stay as it is.
        .setInterpolateVariables(false)
        .setExpandAtFiles(false)
        .setDefaultValueProvider(
            argument ->
                switchesOn(argument, environment) ? null : variableFor(argument, environment))
        .setExecutionStrategy(
            parsed -> {
              turnOnSwitches(parsed, environment);
              return runWithLog(parsed);
            })
        .setParameterExceptionHandler((e, args) -> complain(e.getCommandLine(), describe(e)))
        .setExecutionExceptionHandler(
            (e, command, parsed) -> {
              boolean expected =
                  e instanceof BadSetting
                      || e instanceof IOException
                      || e instanceof InvalidInputException;
              return complain(command, expected ? String.valueOf(e.getMessage()) : e.toString());
            });
  }

  /** The log comes first: merely loading a library's class can write a line in its default form. */
  private static int runWithLog(ParseResult parsed) {
    List<CommandLine> commands = parsed.asCommandLineList();
    CommandLine command = commands.get(commands.size() - 1);
    try {
      logFlagsOf(command.getCommandSpec()).forEach(LogFlags::apply);
    } catch (BadSetting e) {
      return complain(command, String.valueOf(e.getMessage()));
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static Stream<LogFlags> logFlagsOf(CommandSpec spec) {
    return spec.userObject() instanceof LogFlags flags
        ? Stream.of(flags)
        : spec.mixins().values().stream().flatMap(Main::logFlagsOf);
  }

  // A variable of true cannot be the default, since picocli sets a switch to its default's
  // opposite.
  private static void turnOnSwitches(ParseResult parsed, Map<String, String> environment) {
    for (OptionSpec option : parsed.commandSpec().options()) {
      if (switchesOn(option, environment) && !parsed.hasMatchedOption(option)) {
        option.setValue(true);
      }
    }
    parsed.subcommands().forEach(subcommand -> turnOnSwitches(subcommand, environment));
  }

  private static boolean switchesOn(ArgSpec argument, Map<String, String> environment) {
    return argument.typeInfo().isBoolean()
        && "true".equalsIgnoreCase(variableFor(argument, environment));
  }

  private static @Nullable String variableFor(ArgSpec argument, Map<String, String> environment) {
    if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
      return null;
    }
    String value = environment.get(BadSetting.variableOf(option.longestName()));
    return value == null || value.isEmpty() ? null : value;
  }

  private static String describe(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unmatched) {
      // What follows a mistyped flag may be a secret.
      String word = unmatched.getUnmatched().get(0).replaceFirst("(?s)[^\\w-].*", "");
      return "Unknown flag or subcommand " + word + ": see --help";
    }
    return String.valueOf(e.getMessage()).replaceFirst("(?s)( but found '-[\\w-]+)=.*", "$1'");
  }

  private static int complain(CommandLine command, String message) {
    command.getErr().println("stockade: " + message.replaceAll("\\p{Cntrl}+", " "));
    return COULD_NOT_RUN;
  }
}
