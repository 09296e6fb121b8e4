package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.stockade.config.LogFlags;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** Takes in what Stockade logs in this JVM, as {@code LEVEL message}, until it is closed. */
public final class Log extends AppenderBase<ILoggingEvent> implements AutoCloseable {
  private static boolean isSetUp;

  private final Logger logger = (Logger) LoggerFactory.getLogger("dev.stockade");
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final Level usualLevel;

  public Log() {
    setUp();
    start();
    usualLevel = logger.getLevel();
    logger.setLevel(Level.INFO);
    logger.setAdditive(false);
    logger.addAppender(this);
  }

  /** Tests show errors alone, unless they run with {@code -Dlog=info} or the like. */
  public static synchronized void setUp() {
    if (!isSetUp) {
      isSetUp = true;
      CommandLine.populateCommand(new LogFlags(), "--log-level", System.getProperty("log", "error"))
          .apply();
    }
  }

  public String text() {
    return String.join("\n", lines);
  }

  public List<String> linesWith(String text) {
    return lines.stream().filter(line -> line.contains(text)).toList();
  }

  public void await(String text) {
    Wait.untilAsserted(() -> assertThat(text()).contains(text));
  }

  @Override
  protected void append(ILoggingEvent event) {
    lines.add(event.getLevel() + " " + event.getFormattedMessage());
  }

  @Override
  public void close() {
    logger.detachAppender(this);
    logger.setAdditive(true);
    logger.setLevel(usualLevel);
  }
}
