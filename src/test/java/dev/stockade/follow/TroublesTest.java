package dev.stockade.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Log;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import org.junit.jupiter.api.Test;

class TroublesTest {
  @Test
  void workThatAStopCutsOffIsNoTrouble() {
    try (Log log = new Log()) {
      Troubles troubles = new Troubles();
      Promise<Void> underWay = Promise.promise();
      troubles.watch("juggle", Future.failedFuture("too many balls"));
      troubles.watch("juggle", underWay.future());

      troubles.stop();
      underWay.fail("the lights are out");

      assertThat(log.linesWith("juggle"))
          .containsExactly("WARN Cannot juggle, and will keep trying: too many balls");
    }
  }
}
