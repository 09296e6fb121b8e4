package dev.stockade.testkit;

import dev.stockade.app.Main;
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
    program.process.runsUntil(
        "the service is ready", () -> program.api.get("/readyz").status() == 200);
    return program;
  }

  /** The command line of {@code java -jar stockade.jar}, from the classes under test. */
  public static ProcessBuilder command(List<String> jvmFlags, String... arguments) {
    ProcessBuilder builder = Jvm.QUICK.with(jvmFlags).main(Main.class, arguments);
    builder.environment().put("STOCKADE_WARM_UP_SECONDS", "0");
    return builder;
  }

  @Override
  public void close() {
    process.close();
  }
}
