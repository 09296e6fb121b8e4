package dev.stockade.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The service with no --redis, as a process of its own. */
class LocalRedisTest {
  private final Path folder = Child.scratch("data-");

  @Test
  void keepsEveryAcknowledgedPurchaseThroughAKillAndAStop() throws IOException {
    List<Answer> bought;
    ProcessHandle orphan;
    try (Program first = serve()) {
      bought = Crowd.of(40, i -> first.api().sale("demo").buyShoeAsync("b" + i, "k"));
      assertThat(Crowd.tally(bought)).isEqualTo(Map.of("201", 40L));
      orphan = redisOf(first);
      first.process().kill();
    }

    try (Program second = serve()) {
      assertThat(orphan.info().arguments()).as("the first server has ended").isEmpty();
      SaleApi demo = second.api().sale("demo");
      bought.forEach(purchase -> demo.read(purchase).expect("200"));
      assertThat(demo.counts("shoe")).isEqualTo("60/40/0");
      assertRefusesASecondService();
      assertNeedsAPassword();
      assertThat(Files.getPosixFilePermissions(folder.resolve("appendonlydir")))
          .as("the folder that holds the tokens")
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));

      ProcessHandle crashed = redisOf(second);
      crashed.destroyForcibly();
      Wait.until(
          "its Redis is back", () -> !crashed.isAlive() && demo.counts("shoe").equals("60/40/0"));

      ProcessHandle redis = redisOf(second);
      second.process().signal("TERM");
      assertThat(second.process().awaitExit()).isZero();
      assertThat(redis.isAlive()).isFalse();
    } finally {
      orphan.destroyForcibly();
    }
  }

  @Test
  void saysHowToInstallAServerWhenThereIsNone() {
    ProcessBuilder command =
        Program.command(List.of(), "--data-dir", folder.toString(), "--http-port", "0");
    command.environment().put("PATH", folder.toString());

    try (Child service = new Child(command)) {
      assertThat(service.awaitExit()).isEqualTo(2);
      assertThat(service.output()).hasLineCount(1).contains("apt install redis-server");
    }
  }

  private void assertRefusesASecondService() {
    try (Child intruder =
        new Child(
            Program.command(List.of(), "--data-dir", folder.toString(), "--http-port", "0"))) {
      assertThat(intruder.awaitExit()).isEqualTo(2);
      assertThat(intruder.output()).hasLineCount(1).contains("Another Stockade", "--redis URL");
    }
  }

  private void assertNeedsAPassword() throws IOException {
    List<String> configuration = Files.readAllLines(folder.resolve("redis.conf"));
    assertThat(configuration).contains("bind 127.0.0.1", "appendfsync always");
    String port =
        configuration.stream()
            .filter(line -> line.startsWith("port "))
            .findFirst()
            .orElseThrow()
            .substring("port ".length());
    assertThat(Wire.exchange(new Api(Integer.parseInt(port)), "PING\r\nQUIT\r\n"))
        .startsWith("-NOAUTH");
  }

  private Program serve() {
    return Program.serve(
        "--demo", "--data-dir", folder.toString(), "--request-timeout-millis", "20000");
  }

  private static ProcessHandle redisOf(Program service) {
    return service.process().handle().children().findFirst().orElseThrow();
  }
}
