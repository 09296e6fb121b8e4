package dev.stockade.fault;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Ends a process that has run out of memory, so that it is restarted. A jar cannot set the JVM's
 * flag for that, and the flag overlooks direct memory. Vert.x and Netty catch every error, so
 * whatever learns of one shows it here.
 */
public final class OutOfMemory {
  // As with -XX:+ExitOnOutOfMemoryError.
  private static final int EXIT_STATUS = 3;
  private static final int MOST_CAUSES = 16;
  // Made now, since nothing can be made then.
  private static final byte[] LAST_WORDS =
      "stockade: out of memory, so exiting. Raise -Xmx or -XX:MaxDirectMemorySize.\n"
          .getBytes(US_ASCII);
  private static final FileOutputStream STANDARD_ERROR = new FileOutputStream(FileDescriptor.err);
  private static volatile boolean fatal;

  private OutOfMemory() {}

  /** For the program's main method. A process that only embeds the service decides for itself. */
  public static void makeFatal() {
    fatal = true;
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          exitIfItCaused(failure);
          LoggerFactory.getLogger(OutOfMemory.class)
              .error("Thread {} failed", thread.getName(), failure);
        });
  }

  public static void exitIfItCaused(@Nullable Throwable failure) {
    Throwable cause = failure;
    for (int i = 0; fatal && cause != null && i < MOST_CAUSES; i++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        exit();
      }
    }
  }

  private static void exit() {
    try {
      STANDARD_ERROR.write(LAST_WORDS);
    } catch (IOException e) {
      // Nobody is left to tell.
    } finally {
      Runtime.getRuntime().halt(EXIT_STATUS);
    }
  }
}
