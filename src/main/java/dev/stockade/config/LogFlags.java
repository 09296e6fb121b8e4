package dev.stockade.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.Encoder;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The flags for the log, which goes to standard error at one line per event. */
public final class LogFlags {
  // Folding control characters keeps a stack trace, or anyone's text, on its one line.
  private static final String TEXT =
      "%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z',UTC} %-5level %replace(%msg%replace(%ex){'(?s)^(.)',': $1'}){'[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+',' '}%nopex%n";

  @Option(names = "--log-format", paramLabel = "text|json", description = "Default: text.")
  private String format = "text";

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "error, warn, info or debug, which logs every request. Default: info.")
  private String level = "info";

  public void apply() {
    if (!level.matches("(?i)error|warn|info|debug")) {
      throw new BadSetting("--log-level", "must be error, warn, info or debug");
    }
    Encoder<ILoggingEvent> encoder = encoder();
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    context.addTurboFilter(new OutOfMemoryFilter());
    encoder.setContext(context);
    encoder.start();
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(context);
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.start();
    // Libraries stay quiet: at debug they print whole commands, tokens and all.
    context.getLogger("ROOT").setLevel(level.equalsIgnoreCase("error") ? Level.ERROR : Level.WARN);
    context.getLogger("ROOT").addAppender(console);
    context.getLogger("dev.stockade").setLevel(Level.toLevel(level));
    // It repeats, at every retry, what the connection's owner reports once.
    context.getLogger("io.vertx.redis").setLevel(Level.OFF);
  }

  Encoder<ILoggingEvent> encoder() {
    if (format.equals("text")) {
      PatternLayoutEncoder text = new PatternLayoutEncoder();
      text.setPattern(TEXT);
      text.setCharset(UTF_8);
      return text;
    }
    if (!format.equals("json")) {
      throw new BadSetting("--log-format", "must be text or json");
    }
    JsonEncoder json = new JsonEncoder();
    json.setWithSequenceNumber(false);
    json.setWithNanoseconds(false);
    json.setWithContext(false);
    json.setWithMDC(false);
    json.setWithMessage(false);
    json.setWithArguments(false);
    json.setWithFormattedMessage(true);
    return json;
  }
}
