package dev.stockade.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Program;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A log collector must be able to parse every line, from the first. */
class JsonLogTest {
  @ParameterizedTest
  @CsvSource({
    "sink --postgres=postgresql://u@ADDRESS/db",
    "webhooks --to=http://ADDRESS/ --secret=whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="
  })
  void everyLineIsJsonAndAMissingNativeTransportIsNamed(String command) {
    String line = command + " --redis=redis://ADDRESS --log-format=json";
    String nobody = Loopback.HOST + ":" + Loopback.freePort();
    List<String> noNative = List.of("-Dio.netty.transport.noNative=true");
    try (Child child =
        new Child(Program.command(noNative, line.replace("ADDRESS", nobody).split(" ")))) {
      child.runsUntil("it has started", () -> child.output().contains("Following the feeds"));
      child.kill();

      assertThat(
              child
                  .output()
                  .lines()
                  .map(each -> new JsonObject(each).getString("formattedMessage")))
          .anyMatch(message -> message.startsWith("The native transport did not load"));
    }
  }
}
