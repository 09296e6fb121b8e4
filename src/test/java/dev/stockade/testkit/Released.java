package dev.stockade.testkit;

import java.nio.file.Path;
import java.util.List;

/** An instance of the last release. Its tests are tagged {@code compat}: ./dev compat builds it. */
public record Released(ServiceProcess service) implements AutoCloseable {
  public static final Path JAR = Path.of(".tools/released/stockade.jar").toAbsolutePath();

  /** Starts one and waits until it is ready. */
  public static Released start(String redisUrl) {
    List<String> flags =
        List.of(
            "--redis=" + redisUrl,
            "--event-loops=1",
            "--warm-up-seconds=0",
            "--request-timeout-millis=30000");
    return new Released(ServiceProcess.launch(Jvm.QUICK, JAR, flags).awaitReady());
  }

  public Api api() {
    return new Api(service.port()).undescribed();
  }

  @Override
  public void close() {
    service.close();
  }
}
