package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Stockade in a JVM of its own, for tests of signals, exit statuses and output. */
public record Program(Child process, Api api) implements AutoCloseable {
  /** Starts the service on a free port, and waits until it is ready. */
  public static Program serve(String... flags) {
    return serve(List.of(), flags);
  }

  public static Program serve(List<String> jvmFlags, String... flags) {
    int port = Loopback.freePort();
    String[] arguments =
        Stream.concat(Stream.of("--http-port", Integer.toString(port)), Stream.of(flags))
            .toArray(String[]::new);
    Program program = new Program(new Child(command(jvmFlags, arguments)), new Api(port));
    Wait.until(
        "the service is ready",
        () -> !program.process.handle().isAlive() || program.api.get("/readyz").status() == 200);
    assertThat(program.process.handle().isAlive()).as(program.process.output()).isTrue();
    return program;
  }

  /** The command line of {@code java -jar stockade.jar}, from the classes under test. */
  public static ProcessBuilder command(List<String> jvmFlags, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path")));
    command.addAll(jvmFlags);
    command.add(Main.class.getName());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("STOCKADE_WARM_UP_SECONDS", "0");
    return builder;
  }

  @Override
  public void close() {
    process.close();
  }
}
