package dev.stockade.testkit;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A built jar of Stockade, serving on a free port. */
public record ServiceProcess(Child process, int port) implements AutoCloseable {
  /** Returns at once, so that several can start side by side. */
  public static ServiceProcess launch(Jvm jvm, Path jar, List<String> flags) {
    if (!Files.exists(jar)) {
      throw new IllegalStateException(jar + " is missing: run this through ./dev, which builds it");
    }
    int port = Ports.free();
    List<String> all = Stream.concat(Stream.of("--http-port=" + port), flags.stream()).toList();
    return new ServiceProcess(new Child(jvm.jar(jar, all)), port);
  }

  public ServiceProcess awaitReady() {
    process.runsUntil("Stockade is ready", this::isReady);
    return this;
  }

  public String url() {
    return "http://" + Ports.HOST + ":" + port;
  }

  @Override
  public void close() {
    process.close();
  }

  private boolean isReady() {
    try {
      URI.create(url() + "/readyz").toURL().openStream().close();
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }
}
