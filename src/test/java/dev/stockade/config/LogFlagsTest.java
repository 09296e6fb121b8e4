package dev.stockade.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.encoder.Encoder;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

class LogFlagsTest {
  private static final String MESSAGE = "a\r\nb\u2028c\u0085d";

  @Test
  void anEventIsOneLineWithItsStackTrace() {
    assertThat(logged("text"))
        .hasLineCount(1)
        .contains("WARN  a b c d", "the cause", "LogFlagsTest");
  }

  @Test
  void asJsonItIsOneObject() {
    String line = logged("json");

    assertThat(line).hasLineCount(1).contains("the cause");
    assertThat(new JsonObject(line).getString("formattedMessage")).isEqualTo(MESSAGE);
  }

  private static String logged(String format) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    Encoder<ILoggingEvent> encoder =
        CommandLine.populateCommand(new LogFlags(), "--log-format", format).encoder();
    encoder.setContext(context);
    encoder.start();
    Exception cause = new IllegalStateException("the cause");
    return new String(
        encoder.encode(
            new LoggingEvent("", context.getLogger("any"), Level.WARN, MESSAGE, cause, null)),
        UTF_8);
  }
}
