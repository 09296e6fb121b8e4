package dev.stockade.follow;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when work that is tried again and again begins to fail, and when it works once more. */
public final class RetryLog {
  private static final Logger log = LoggerFactory.getLogger(RetryLog.class);

  private final Map<String, String> causes = new HashMap<>();
  private boolean stopped;

  /** The work completes the sentence "Cannot …". */
  public <T> Future<T> watch(String work, Future<T> attempt) {
    return attempt.andThen(
        result -> {
          if (stopped) {
            return;
          }
          if (result.failed()) {
            String cause = describe(result.cause());
            if (!cause.equals(causes.put(work, cause))) {
              log.warn("Cannot {}, and will keep trying: {}", work, cause);
            }
          } else if (causes.remove(work) != null) {
            log.info("Can {} again", work);
          }
        });
  }

  /** Stopping cuts off the work under way, which is no trouble and will not be tried again. */
  public void stop() {
    stopped = true;
  }

  public static String describe(Throwable failure) {
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
