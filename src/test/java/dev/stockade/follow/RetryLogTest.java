package dev.stockade.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Log;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import org.junit.jupiter.api.Test;

class RetryLogTest {
  @Test
  void workThatAStopCutsOffIsNoTrouble() {
    try (Log log = new Log()) {
      RetryLog retryLog = new RetryLog();
      Promise<Void> underWay = Promise.promise();
      retryLog.watch("juggle", Future.failedFuture("too many balls"));
      retryLog.watch("juggle", underWay.future());

      retryLog.stop();
      underWay.fail("the lights are out");

      assertThat(log.linesWith("juggle"))
          .containsExactly("WARN Cannot juggle, and will keep trying: too many balls");
    }
  }
}
