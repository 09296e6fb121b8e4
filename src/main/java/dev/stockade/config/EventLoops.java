package dev.stockade.config;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the Vert.x of a process that runs until it is stopped. */
public final class EventLoops {
  private static final Logger log = LoggerFactory.getLogger(EventLoops.class);
  private static final AtomicBoolean warned = new AtomicBoolean();

  private EventLoops() {}

  public static Vertx start(int count) {
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(count)
                .setPreferNativeTransport(true)
                .setDisableTCCL(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    if (!vertx.isNativeTransportEnabled() && !warned.getAndSet(true)) {
      log.warn(
          "The native transport did not load, so Java's slower one is used ({}). It needs Linux, and a temporary folder that can be written to and run from",
          String.valueOf(vertx.unavailableNativeTransportCause()));
    }
    return vertx;
  }
}
