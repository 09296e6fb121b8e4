package dev.stockade.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Command lines for another JVM of this JDK. */
public record Jvm(List<String> options) {
  /** For a JVM whose speed does not matter: without the optimising compiler it starts sooner. */
  public static final Jvm QUICK = new Jvm(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));

  public static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  public Jvm with(List<String> moreOptions) {
    return new Jvm(Stream.concat(options.stream(), moreOptions.stream()).toList());
  }

  /** Runs a class from this JVM's own class path. */
  public ProcessBuilder main(Class<?> main, String... arguments) {
    List<String> program = List.of("-cp", System.getProperty("java.class.path"), main.getName());
    return command(program, List.of(arguments));
  }

  public ProcessBuilder jar(Path jar, List<String> arguments) {
    return command(List.of("-jar", jar.toString()), arguments);
  }

  private ProcessBuilder command(List<String> program, List<String> arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.of(List.of(tool("java")), options, program, arguments)
                .flatMap(List::stream)
                .toList());
    // Settings meant for a real service, such as its Redis's password, must not reach this one.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("STOCKADE_") || name.startsWith("SPRING_"));
    // A test's Redis is thrown away. This is a variable because older releases refuse the flag.
    builder.environment().put("STOCKADE_ALLOW_VOLATILE_REDIS", "true");
    return builder;
  }
}
