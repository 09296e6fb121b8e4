package dev.stockade.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.config.BadSetting;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.inventory.InvalidInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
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
        .setDefaultValueProvider(argument -> variableFor(argument, environment))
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
