package dev.stockade.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An instance of a release. Its tests are tagged {@code compat}: ./dev compat builds it. */
public record Released(ServiceProcess service) implements AutoCloseable {
  public static final Path JAR = Path.of(".tools/released/stockade.jar").toAbsolutePath();

  /** The first release, which stored format 1. */
  public static final Path FIRST_JAR =
      Path.of(".tools/first-released/stockade.jar").toAbsolutePath();

  /** Starts one of the last release and waits until it is ready. */
  public static Released start(String redisUrl) {
    return start(JAR, redisUrl);
  }

  public static Released start(Path jar, String redisUrl, String... moreFlags) {
    List<String> flags =
        List.of(
            "--redis=" + redisUrl,
            "--event-loops=1",
            "--warm-up-seconds=0",
            "--request-timeout-millis=30000");
    return new Released(
        ServiceProcess.launch(
                Jvm.QUICK, jar, Stream.concat(flags.stream(), Stream.of(moreFlags)).toList())
            .awaitReady());
  }

  public Api api() {
    return new Api(service.port()).undescribed();
  }

  @Override
  public void close() {
    service.close();
  }
}
