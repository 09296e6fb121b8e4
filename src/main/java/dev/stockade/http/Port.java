package dev.stockade.http;

import static java.util.Objects.requireNonNull;

import dev.stockade.config.ConnectionLimits;
import dev.stockade.config.HttpSettings;
import io.vertx.core.http.HttpServerOptions;
import java.util.Locale;

/** The ports that an instance listens on, and the sizes that fit their routes. */
enum Port {
  // The line has room for a query that names many SKUs.
  MAIN(-1, 32 * 1024, 256 * 1024),
  MANAGEMENT(-2, 4 * 1024, 256 * 1024),
  // The line has room for a ticket and the tracking parameters that a mail adds to a link.
  PUBLIC(-3, 4 * 1024, 32 * 1024);

  static final int MOST_HEADERS = 8 * 1024;

  final int mostRequestLine;
  // Servers that ask for the same negative port share one free port.
  private final int anyFree;
  // Left alone, the kernel holds megabytes for each reader who stalls, and takes more from us so
  // seldom that a slow reader looks like one.
  private final int sendBuffer;

  Port(int anyFree, int mostRequestLine, int sendBuffer) {
    this.anyFree = anyFree;
    this.mostRequestLine = mostRequestLine;
    this.sendBuffer = sendBuffer;
  }

  int number(HttpSettings settings) {
    int number =
        switch (this) {
          case MAIN -> settings.port();
          case MANAGEMENT -> requireNonNull(settings.managementPort());
          case PUBLIC -> requireNonNull(settings.publicPort());
        };
    return number == 0 ? anyFree : number;
  }

  ConnectionLimits limits(HttpSettings settings) {
    return switch (this) {
      case MAIN -> settings.connections().main();
      case MANAGEMENT -> settings.connections().management();
      case PUBLIC -> settings.connections().ofPublic();
    };
  }

  HttpServerOptions options(HttpSettings settings) {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setStrictThreadMode(true)
            .setHandle100ContinueAutomatically(true)
            .setMaxInitialLineLength(mostRequestLine)
            .setMaxHeaderSize(MOST_HEADERS)
            .setSendBufferSize(sendBuffer)
            .setAcceptBacklog(8_192)
            .setIdleTimeout((int) settings.idleTimeout().toSeconds())
            // They would add a handler to every connection, and no route speaks WebSocket.
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    // The kernel's buffers count towards a pod's memory too.
    return this == PUBLIC ? options.setReceiveBufferSize(8 * 1024) : options;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
