package dev.stockade.http.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wire;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An instance that is given too little for the largest sale, and no JVM flag to exit by. */
@Tag("faults")
class OutOfMemoryTest {
  @ParameterizedTest
  @ValueSource(strings = {"-Xmx24m", "-XX:MaxDirectMemorySize=2m"})
  void itExitsSoThatItIsRestarted(String limit) {
    String create = Wire.last("PUT", "/v1/sales/largest", LargeSales.definition(10_000));
    try (RedisServer redis = RedisServer.start();
        Program program =
            Program.serve(
                List.of(limit), "--redis", redis.url(), "--request-timeout-millis", "60000")) {
      // The connection ends one way or another.
      var unused = catchIOException(() -> Wire.exchange(program.api(), create));

      assertThat(program.process().awaitExit()).isEqualTo(3);
      assertThat(program.process().output()).contains("out of memory");
    }
  }
}
